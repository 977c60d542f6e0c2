package wholoaded.probe.scan;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.json.JSONArray;

/** The faults of a unit. Each is listed once for every jar that has it, with its strongest use. */
final class Faults {
  /** The jars and folders that have any. */
  final Set<String> sources = new HashSet<>();

  private final Map<String, Entry> entries = new TreeMap<>();

  /** {@code user} is a class or a method, and {@code source} is where that came from. */
  void record(Fault fault, Evidence evidence, String user, String source) {
    record(fault, evidence, user, source, false);
  }

  /** The harness's {@code Fault} says what a plain use is. */
  synchronized void record(
      Fault fault, Evidence evidence, String user, String source, boolean isPlain) {
    Entry entry = entries.computeIfAbsent(fault.key() + " " + source, unused -> new Entry());
    entry.isPlain |= isPlain;
    boolean isSameUse = evidence == entry.use.evidence && user.equals(entry.use.user);
    if (entry.use.record(evidence, user, source)
        || isSameUse && fault.form().compareTo(entry.fault.form()) < 0) {
      entry.fault = fault;
    }
    sources.add(source);
  }

  JSONArray toJson() {
    JSONArray all = new JSONArray();
    for (Entry each : entries.values()) {
      all.put(each.use.writeTo(each.fault.toJson().put("is_plain", each.isPlain)));
    }
    return all;
  }

  private static final class Entry {
    final Use use = new Use();
    Fault fault;
    boolean isPlain;
  }
}

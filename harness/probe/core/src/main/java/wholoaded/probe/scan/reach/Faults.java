package wholoaded.probe.scan.reach;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.json.JSONArray;
import org.json.JSONObject;
import wholoaded.probe.scan.EntryPoints;
import wholoaded.probe.scan.index.ClassFile;
import wholoaded.probe.scan.index.Code;
import wholoaded.probe.scan.index.Descriptors;
import wholoaded.probe.scan.link.Fault;
import wholoaded.probe.scan.link.View;

/** The faults of a unit. Each is listed once for every jar that has it, with its strongest use. */
public final class Faults {
  /** The jars and folders that have any. */
  public final Set<String> sources = new HashSet<>();

  private final Map<String, Entry> entries = new TreeMap<>();

  /** {@code user} is a class or a method, and {@code source} is where that came from. */
  public synchronized void record(Fault fault, Reach reach, String user, String source) {
    Entry entry = entries.computeIfAbsent(fault.key() + " " + source, unused -> new Entry());
    entry.users.add(user);
    boolean isSameUse = reach == entry.use.reach && user.equals(entry.use.user);
    if (entry.use.record(reach, user, source)
        || isSameUse && fault.form().compareTo(entry.fault.form()) < 0) {
      entry.fault = fault;
    }
    sources.add(source);
  }

  /** The classes that the faults are about. */
  public List<String> subjects() {
    List<String> names = new ArrayList<>();
    entries.values().forEach(each -> names.add(each.fault.name));
    return names;
  }

  public JSONArray toJson(View view, EntryPoints entries, Usage usage) {
    JSONArray all = new JSONArray();
    for (Entry each : this.entries.values()) {
      JSONObject fault = each.use.writeTo(each.fault.toJson());
      List<Code> methods = methodsOf(each.use.user, view);
      if (each.use.isAtLeast(Reach.IN_USE)) {
        usage.pathTo(methods, each.fault.failure).forEach(step -> fault.append("path", step));
        fault.put("branches", usage.branchesTo(methods, each.fault.failure));
      }
      if (each.use.isAtLeast(Reach.UNUSED)) {
        fault.put("involved", involvedIn(each.fault, view));
      }
      fault.put("is_own", isOwn(each.use.user, view, entries));
      Set<String> own = new TreeSet<>();
      for (String user : each.users) {
        ClassFile file = fileOf(user, view);
        if (isOwn(user, view, entries)) {
          own.add(file == null ? user : file.name);
        }
      }
      all.put(fault.put("affected", own));
    }
    return all;
  }

  /** The classes that may be what does not fit. None for a class that is missing. */
  private static Set<String> involvedIn(Fault fault, View view) {
    Set<String> names = new LinkedHashSet<>(ClassList.namesIn(fault.detail.replace('/', '.')));
    names.retainAll(view.own.keySet());
    addSupertypes(fault.name, view, names, new HashSet<>());
    return names;
  }

  private static void addSupertypes(String name, View view, Set<String> names, Set<String> met) {
    if (view.own.containsKey(name) && met.add(name)) {
      for (String each : view.own.get(name).supertypes) {
        names.add(each);
        addSupertypes(each, view, names, met);
      }
    }
  }

  private static boolean isOwn(String user, View view, EntryPoints entries) {
    ClassFile file = fileOf(user, view);
    return file == null ? entries.ownFiles.contains(user) : entries.isOwn(file);
  }

  /** The class of a user. Null for a page or another file. */
  private static ClassFile fileOf(String user, View view) {
    return view.own.getOrDefault(user, view.own.get(Descriptors.packageOf(user)));
  }

  /** All of a class, or all of one name. */
  private static List<Code> methodsOf(String user, View view) {
    ClassFile file = fileOf(user, view);
    List<Code> methods = new ArrayList<>();
    if (file != null) {
      methods.addAll(file.methods().values());
      methods.removeIf(code -> !user.equals(file.name) && !user.equals(code.toString()));
    }
    return methods;
  }

  private static final class Entry {
    final Use use = new Use();
    final Set<String> users = new HashSet<>();
    Fault fault;
  }
}

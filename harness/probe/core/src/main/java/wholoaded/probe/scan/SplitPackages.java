package wholoaded.probe.scan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import wholoaded.probe.files.Root;
import wholoaded.probe.inspect.Thrown;

/**
 * Packages whose jars have different signers, or of which one is sealed. The class that is loaded
 * first decides which of the others fail, so the fault is the package's and not a class's.
 */
final class SplitPackages {
  private final Holdings holdings;

  /** By package: the strongest use of each jar's classes. */
  private final Map<String, Map<String, Use>> uses = new TreeMap<>();

  private final Map<String, String> reasons = new TreeMap<>();

  SplitPackages(View view, Holdings holdings) {
    this.holdings = holdings;
    for (String name : holdings.own.keySet()) {
      String reason = reason(view.ask(name));
      if (reason != null) {
        reasons.put(Descriptors.packageOf(name), reason);
        uses.put(Descriptors.packageOf(name), new TreeMap<>());
      }
    }
    if (!uses.isEmpty()) {
      holdings.own.keySet().forEach(this::useOf);
    }
  }

  /** Why this outcome of a question is such a refusal, or null if it is none. */
  static String reason(Object outcome) {
    if (outcome instanceof Throwable) {
      for (Throwable each : Thrown.chain((Throwable) outcome)) {
        String message = each instanceof SecurityException ? String.valueOf(each.getMessage()) : "";
        if (message.contains("signer information does not match")) {
          return "have different signers";
        }
        if (message.matches("(?is).*sealing violation.*")) {
          return "cannot share it, as it is sealed";
        }
      }
    }
    return null;
  }

  /** Where the uses of this class are recorded, or null if its package is whole. */
  Use useOf(String name) {
    Map<String, Use> byJar = uses.isEmpty() ? null : uses.get(Descriptors.packageOf(name));
    List<Root> holders = byJar == null ? null : holdings.own.get(name);
    return holders == null
        ? null
        : byJar.computeIfAbsent(holders.get(0).location, unused -> new Use());
  }

  /** It takes classes of two jars to fail, so the evidence is that for the second. */
  void report(Faults faults) {
    uses.forEach(
        (name, byJar) -> {
          String jars = String.join(" and ", byJar.keySet());
          String detail = jars + " hold this package, and " + reasons.get(name) + ".";
          Fault fault =
              new Fault(Fault.SPLIT_PACKAGE, name, SecurityException.class, detail)
                  .withoutQuestion();
          byJar.forEach((jar, use) -> use.record(Evidence.SIGNATURE, name, jar));
          List<Use> strongest = new ArrayList<>(byJar.values());
          strongest.sort(Comparator.comparing((Use use) -> use.evidence).reversed());
          Use second = strongest.get(Math.min(1, strongest.size() - 1));
          faults.record(fault, second.evidence, second.user, second.source);
        });
  }
}

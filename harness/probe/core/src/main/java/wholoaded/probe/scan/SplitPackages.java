package wholoaded.probe.scan;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import wholoaded.probe.scan.index.ClassFile;
import wholoaded.probe.scan.index.Descriptors;
import wholoaded.probe.scan.index.Failures;
import wholoaded.probe.scan.link.Fault;
import wholoaded.probe.scan.link.Holdings;
import wholoaded.probe.scan.link.View;
import wholoaded.probe.scan.reach.Faults;
import wholoaded.probe.scan.reach.Reach;
import wholoaded.probe.scan.reach.Usage;
import wholoaded.probe.scan.reach.Use;

/**
 * Packages whose jars have different signers, or of which one is sealed. The class that is loaded
 * first decides which of the others fail, so the fault is the package's and not a class's.
 */
final class SplitPackages {
  static final int REFUSED = Failures.of(SecurityException.class.getName());

  private static final Comparator<Use> WEAKEST_FIRST =
      Comparator.comparing((Use use) -> use.reach)
          .thenComparing(use -> use.user)
          .thenComparing(use -> use.source);

  private final View view;
  private final Map<String, Split> byPackage = new TreeMap<>();
  private final Map<String, Use> byClass = new HashMap<>();

  SplitPackages(View view, Holdings holdings) {
    this.view = view;
    for (String name : holdings.names) {
      String reason = Fault.whyNotShared(view.ask(name));
      if (reason != null) {
        String where = Descriptors.packageOf(culprit(name, new HashSet<>()));
        byClass.put(name, byPackage.computeIfAbsent(where, unused -> new Split(reason)).refused);
      }
    }
    if (!byPackage.isEmpty()) {
      holdings.names.forEach(this::addToItsPackage);
    }
  }

  /** Where the uses of this class are recorded, or null if its package is whole. */
  Use useOf(String name) {
    return byClass.get(name);
  }

  /** It takes a class of each side to fail, so the evidence is that for the weaker. */
  void report(Faults faults, Usage usage) {
    byClass.forEach(
        (name, side) -> {
          ClassFile file = view.own.get(name);
          Reach running = file == null ? Reach.UNUSED : usage.ofClass(file, REFUSED);
          if (running != Reach.UNUSED && !side.isAtLeast(running)) { // As an entry class is.
            side.record(running, name, file.source);
          }
        });
    byPackage.forEach(
        (name, split) -> {
          String jars = String.join(" and ", split.jars);
          String detail = jars + " hold this package, and " + split.reason + ".";
          Fault fault = new Fault(Fault.SPLIT_PACKAGE, name, SecurityException.class, detail);
          Use use =
              split.accepted.reach == null
                  ? split.refused
                  : BinaryOperator.minBy(WEAKEST_FIRST).apply(split.accepted, split.refused);
          if (use.reach != null) {
            faults.record(fault.withoutQuestion(), use.reach, use.user, use.source);
          }
        });
  }

  /** A class is also refused for a supertype, which may be in another package. */
  private String culprit(String name, Set<String> seen) {
    ClassFile file = view.own.get(name);
    if (file != null && seen.add(name)) {
      for (String supertype : file.supertypes) {
        if (view.own.containsKey(supertype) && Fault.whyNotShared(view.ask(supertype)) != null) {
          return culprit(supertype, seen);
        }
      }
    }
    return name;
  }

  private void addToItsPackage(String name) {
    String where = Descriptors.packageOf(name);
    Split split = byPackage.get(where);
    ClassFile file = view.own.get(name);
    if (split == null || file == null) {
      return;
    }
    split.jars.add(file.source);
    if (view.type(name) != null) {
      byClass.put(name, split.accepted);
    }
    if (byClass.containsKey(name)) {
      byClass.get(name).record(Reach.GUARDED, where, file.source);
    }
  }

  /** A package's two sides: what went with the class that came first, and what did not. */
  private static final class Split {
    final String reason;
    final Set<String> jars = new TreeSet<>();
    final Use accepted = new Use();
    final Use refused = new Use();

    Split(String reason) {
      this.reason = reason;
    }
  }
}

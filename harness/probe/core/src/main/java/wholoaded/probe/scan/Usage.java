package wholoaded.probe.scan;

import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import wholoaded.probe.scan.CallGraph.Reach;

/** Weighs the evidence that some code of a unit runs. */
final class Usage {
  private final EntryPoints entries;
  private CallGraph inUse;
  private CallGraph reachable;
  private CallGraph sure;
  private final Set<ClassFile> reachableClasses = new HashSet<>();

  Usage(EntryPoints entries) {
    this.entries = entries;
  }

  /** Follows the calls from the entry classes. Call it before any other method. */
  void trace(View view, Services services, int threads) throws Exception {
    Parallel.both(
        threads,
        () -> inUse = new CallGraph(view, entries, services, Reach.IN_USE, null),
        () -> {
          reachable = new CallGraph(view, entries, services, Reach.REACHABLE, null);
          sure = new CallGraph(view, entries, services, Reach.SURE, reachable);
          reachable.methods().forEach(code -> reachableClasses.add(code.owner));
        });
  }

  /** That the reference at this position is used, and what it throws is not caught. */
  Evidence of(Code code, int position, int failure) {
    if ((code.caught(position) & failure) != 0) {
      return Evidence.GUARDED;
    }
    return of(code, code.isUnconditional(position), failure);
  }

  /** That a class is linked, as it is before any of its code runs. */
  Evidence ofClass(ClassFile file, int failure) {
    Evidence strongest = Evidence.UNGUARDED;
    for (Code code : file.methods().values()) {
      strongest = stronger(strongest, of(code, true, failure));
    }
    return strongest;
  }

  /** That this method is called on an instance of the class. */
  Evidence ofCall(JavaType type, String member, int failure) {
    if (reachable.mayCall(type, member, failure)) {
      return Evidence.LIKELY;
    }
    return inUse.mayCall(type, member, failure) ? Evidence.IN_USE : Evidence.SIGNATURE;
  }

  /** Whether reachable code calls this method on anything of that type. */
  boolean isCalled(JavaType type, String member, int failure) {
    return (reachable.callsOn(type, member) & failure) != 0;
  }

  boolean isReachable(ClassFile file) {
    return reachableClasses.contains(file);
  }

  /** The calls that lead to one of these methods, by the surest way that there is. */
  List<Code> pathTo(Collection<Code> methods) {
    for (CallGraph graph : Arrays.asList(sure, reachable, inUse)) {
      Optional<List<Code>> shortest =
          methods.stream()
              .map(graph::pathTo)
              .filter(path -> !path.isEmpty())
              .min(Comparator.comparing(List::size));
      if (shortest.isPresent()) {
        return shortest.get();
      }
    }
    return Collections.emptyList();
  }

  private Evidence of(Code code, boolean unconditional, int failure) {
    boolean isSure = sure.lets(code, failure);
    if (isSure && unconditional) {
      return Evidence.UNCONDITIONAL;
    }
    if (reachable.lets(code, failure)) {
      if (entries.isOwn(code.owner)) {
        return Evidence.REACHABLE_IN_OWN_CODE;
      }
      return isSure || unconditional ? Evidence.LIKELY : Evidence.REACHABLE;
    }
    if (inUse.lets(code, failure)) {
      return unconditional ? Evidence.NEEDED_IN_USE : Evidence.IN_USE;
    }
    return Evidence.UNGUARDED;
  }

  private static Evidence stronger(Evidence one, Evidence other) {
    return one.compareTo(other) >= 0 ? one : other;
  }
}

package wholoaded.probe.scan.link;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import wholoaded.probe.scan.index.Reference;

/** What the {@link Linker} has found wrong with a unit's references. Most have no entry. */
public final class Links {
  /** A fault that only some classes have, such as a lack of access. */
  interface CallerCheck {
    /** Null if this class may use the reference. */
    Fault check(JavaType caller) throws Exception;
  }

  private final Map<Reference, List<Fault>> faults = new ConcurrentHashMap<>();
  private final Map<Reference, List<CallerCheck>> checks = new ConcurrentHashMap<>();

  /** Only one thread may add to a reference. */
  void add(Reference reference, Fault fault) {
    faults.computeIfAbsent(reference, unused -> new ArrayList<>(1)).add(fault);
  }

  void add(Reference reference, CallerCheck check) {
    checks.computeIfAbsent(reference, unused -> new ArrayList<>(1)).add(check);
  }

  /** Those that the reference has in this class, which is null if it does not load. */
  public List<Fault> faultsOf(Reference reference, JavaType caller) throws Exception {
    List<Fault> found = faults.getOrDefault(reference, Collections.emptyList());
    for (CallerCheck check : checks.getOrDefault(reference, Collections.emptyList())) {
      Fault fault = caller == null ? null : check.check(caller);
      if (fault != null) {
        found = new ArrayList<>(found);
        found.add(fault);
      }
    }
    return found;
  }
}

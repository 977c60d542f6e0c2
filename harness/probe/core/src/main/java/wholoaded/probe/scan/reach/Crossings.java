package wholoaded.probe.scan.reach;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import wholoaded.probe.scan.index.Reference;

/**
 * The calls that lead from the units which were scanned into other units, as from one bundle into
 * another. The graph of such a unit goes on from them, so users are scanned before their providers.
 */
public final class Crossings {
  /** The surest way by which other units come to a reference. */
  static final class Arrival {
    /** As {@link Routes} counts it. */
    final int doubt;

    /** The methods that lead here from an entry class. */
    final List<String> path;

    Arrival(int doubt, List<String> path) {
      this.doubt = doubt;
      this.path = path;
    }
  }

  private final Map<ClassLoader, Map<Reference, Arrival>> arrivals = new HashMap<>();

  void add(ClassLoader loader, Reference reference, Arrival arrival) {
    into(loader).merge(reference, arrival, (one, other) -> other.doubt < one.doubt ? other : one);
  }

  public Map<Reference, Arrival> into(ClassLoader loader) {
    return arrivals.computeIfAbsent(loader, unused -> new LinkedHashMap<>());
  }
}

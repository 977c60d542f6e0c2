package wholoaded.probe.scan.index;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Makes equal references one object. */
public interface Pool {
  Reference of(Reference given);

  /** For any number of threads. */
  static Pool shared() {
    Map<Reference, Reference> references = new ConcurrentHashMap<>();
    return given -> references.computeIfAbsent(given, first -> first);
  }
}

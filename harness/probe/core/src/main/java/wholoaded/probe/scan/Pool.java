package wholoaded.probe.scan;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Makes equal texts and equal references one object. */
final class Pool {
  /** About how many of either a class brings. */
  private static final int PER_CLASS = 12;

  private final Map<String, String> texts;
  private final Map<Reference, Reference> references;

  private Pool(Map<String, String> texts, Map<Reference, Reference> references) {
    this.texts = texts;
    this.references = references;
  }

  /** For one thread. Unlike that of a whole unit, it fits into the processor's cache. */
  static Pool forJar(int classes) {
    return new Pool(new HashMap<>(classes * PER_CLASS), new HashMap<>(classes * PER_CLASS));
  }

  /** For any number of threads. */
  static Pool shared() {
    return new Pool(new ConcurrentHashMap<>(), new ConcurrentHashMap<>());
  }

  String of(String text) {
    String known = text == null ? null : texts.get(text);
    known = known != null || text == null ? known : texts.putIfAbsent(text, text);
    return known != null ? known : text;
  }

  Reference of(Reference given) {
    Reference known = references.get(given);
    if (known != null) {
      return known;
    }
    Reference made =
        new Reference(
            given.kind, of(given.owner), of(given.member), given.onInterface, of(given.castTo));
    known = references.putIfAbsent(made, made);
    return known != null ? known : made;
  }
}

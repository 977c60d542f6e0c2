package wholoaded.probe.scan;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Makes equal texts and equal references one object, within a unit. */
final class Pool {
  /** About how many of either a class brings. */
  private static final int PER_CLASS = 12;

  private final Map<String, String> texts;
  private final Map<Reference, Reference> references;

  Pool(int classes) {
    texts = new ConcurrentHashMap<>(classes * PER_CLASS);
    references = new ConcurrentHashMap<>(classes * PER_CLASS);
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

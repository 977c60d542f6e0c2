package wholoaded.probe.scan;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import wholoaded.probe.inspect.Thrown;
import wholoaded.probe.inspect.Unit;

/** One unit's view: what the runtime gave it for each name, and the code of its own classes. */
final class View {
  final LoadedClasses loaded;
  final Unit unit;

  /** A class or a throwable for each name asked. */
  final Map<String, Object> outcomes = new ConcurrentHashMap<>();

  /** The unit's own classes that won. A copy that lost never runs, so it is not checked. */
  final Map<String, ClassFile> own = new ConcurrentHashMap<>();

  private final Map<Class<?>, ClassFile> ownByType = new ConcurrentHashMap<>();

  View(LoadedClasses loaded, Unit unit) {
    this.loaded = loaded;
    this.unit = unit;
  }

  Object ask(String name) {
    Object outcome = outcomes.get(name);
    if (outcome == null) {
      outcome = Thrown.attempt(() -> unit.load(name));
      outcomes.put(name, outcome);
    }
    return outcome;
  }

  /** The class, or null if asking for it throws. */
  Class<?> type(String name) {
    Object outcome = ask(name);
    return outcome instanceof Class ? (Class<?>) outcome : null;
  }

  void addOwn(ClassFile file) {
    own.put(file.name, file);
    if (type(file.name) != null) {
      ownByType.put(type(file.name), file);
    }
  }

  /** The code of a class if it is one of the unit's own, else null. */
  ClassFile ownFile(Class<?> type) {
    return ownByType.get(type);
  }

  ClassFile file(Class<?> type) throws Exception {
    return ownFile(type) != null ? ownFile(type) : loaded.declarations(type);
  }

  /** The class that declares a member, found as the JVM would, or null if none does. */
  Class<?> declarer(Class<?> type, String member) throws Exception {
    for (Class<?> each :
        member.startsWith("<") ? Arrays.<Class<?>>asList(type) : loaded.lineage(type)) {
      ClassFile file = file(each);
      if (file == null || file.members.containsKey(member)) {
        return each; // A generated class may have anything.
      }
    }
    return null;
  }
}

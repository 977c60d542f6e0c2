package wholoaded.probe.scan;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import wholoaded.probe.inspect.Thrown;
import wholoaded.probe.inspect.Unit;

/** One unit's view: what the runtime gave it for each name, and the code of its own classes. */
final class View {
  private static final int NOT_INHERITED = Modifier.STATIC | Modifier.PRIVATE;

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

  /** What any class declares, or null for one that no file holds. */
  ClassFile file(Class<?> type) throws Exception {
    ClassFile file = ownFile(type);
    return file != null ? file : loaded.declarations(type);
  }

  /** Whether another loader has defined it, and could mean other classes by the same names. */
  boolean isBeyondUnit(Class<?> type) {
    return !type.getName().startsWith("java.") && ownFile(type) == null;
  }

  /** The class that declares a member, found as the JVM would, or null if none does. */
  Class<?> declarer(Class<?> type, String member) throws Exception {
    return member.indexOf('(') < 0 ? fieldDeclarer(type, member) : methodDeclarer(type, member);
  }

  /** For a field, a class's interfaces come before its superclass (JVMS 5.4.3.2). */
  private Class<?> fieldDeclarer(Class<?> type, String member) throws Exception {
    ClassFile file = file(type);
    if (file == null || file.declares(member)) {
      return type; // A generated class may have anything.
    }
    for (Class<?> each : type.getInterfaces()) {
      Class<?> declarer = fieldDeclarer(each, member);
      if (declarer != null) {
        return declarer;
      }
    }
    return type.getSuperclass() == null ? null : fieldDeclarer(type.getSuperclass(), member);
  }

  private Class<?> methodDeclarer(Class<?> type, String member) throws Exception {
    for (Class<?> each : loaded.lineage(type)) {
      ClassFile file = file(each);
      if (file == null) {
        return each;
      }
      Integer flags = file.members.get(member);
      if (flags != null && (each == type || isInherited(type, each, flags))) {
        return each;
      }
      if (member.startsWith("<")) {
        return null;
      }
    }
    return null;
  }

  private static boolean isInherited(Class<?> heir, Class<?> ancestor, int flags) {
    if (ancestor.isInterface()) {
      return (flags & NOT_INHERITED) == 0;
    }
    // An interface has Object's public ones.
    return !heir.isInterface() || Modifier.isPublic(flags);
  }

  /** The code that runs for a call on this class, if that is the unit's own. */
  Code code(Class<?> type, String member) throws Exception {
    Class<?> declarer = declarer(type, member);
    ClassFile file = declarer == null ? null : ownFile(declarer);
    if (file != null && declarer.isInterface() && declarer != type) {
      List<Class<?>> defaults = candidates(type, member);
      file = defaults.isEmpty() ? null : ownFile(defaults.get(0));
    }
    return file == null ? null : file.methods.get(member);
  }

  /**
   * The types whose code the JVM could select for a call on an instance of this one: a class, or
   * else the most specific interfaces with a default. More than one is a clash.
   */
  List<Class<?>> candidates(Class<?> type, String member) throws Exception {
    List<Class<?>> declarers = new ArrayList<>(1);
    for (Class<?> each : loaded.lineage(type)) {
      ClassFile file = file(each);
      Integer flags = file == null ? null : file.members.get(member);
      if (flags == null || (flags & NOT_INHERITED) != 0) {
        continue;
      }
      if (!each.isInterface()) {
        return Modifier.isAbstract(flags)
            ? Collections.emptyList()
            : Collections.singletonList(each);
      }
      declarers.add(each);
    }
    List<Class<?>> defaults = new ArrayList<>(1);
    for (Class<?> each : declarers) {
      boolean isOverridden = false;
      for (Class<?> other : declarers) {
        isOverridden |= other != each && each.isAssignableFrom(other);
      }
      if (!isOverridden && !Modifier.isAbstract(file(each).members.get(member))) {
        defaults.add(each);
      }
    }
    return defaults;
  }
}

package wholoaded.probe.scan.link;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import wholoaded.probe.files.Copy;
import wholoaded.probe.inspect.Thrown;
import wholoaded.probe.inspect.Unit;
import wholoaded.probe.scan.index.ClassFile;
import wholoaded.probe.scan.index.Code;

/** One unit's view: what the runtime gave it for each name, and the code of its own classes. */
public final class View {
  private static final int NOT_INHERITED = Modifier.STATIC | Modifier.PRIVATE;

  public final LoadedClasses loaded;
  public final Unit unit;

  /** A {@link JavaType} or a throwable for each name asked. */
  public final Map<String, Object> outcomes = new ConcurrentHashMap<>();

  /** The unit's own classes that won. A copy that lost never runs, so it is not checked. */
  public final Map<String, ClassFile> own = new ConcurrentHashMap<>();

  /** The same in the order of their names, which keeps together what has much in common. */
  public final List<ClassFile> files = new ArrayList<>();

  public final Links links = new Links();

  /** The bytes of those that do not load, since a framework may read their conditions first. */
  final Map<String, Copy> undefined = new ConcurrentHashMap<>();

  /** Null where every class is asked for. */
  Presumptions presumptions;

  /** Whether the real loader has since said otherwise of a class that was presumed. */
  public volatile boolean hasPresumedWrongly;

  public View(LoadedClasses loaded, Unit unit) {
    this.loaded = loaded;
    this.unit = unit;
  }

  public Object ask(String name) {
    Object outcome = outcomes.get(name);
    if (outcome == null) {
      outcome = Thrown.attempt(() -> find(name));
      outcomes.put(name, outcome);
    }
    return outcome;
  }

  private JavaType find(String name) throws Exception {
    JavaType presumed = presumptions == null ? null : presumptions.of(name);
    return presumed != null ? presumed : loaded.of(unit.load(name));
  }

  /** The class, or null if asking for it throws. */
  public JavaType type(String name) {
    Object outcome = ask(name);
    return outcome instanceof JavaType ? (JavaType) outcome : null;
  }

  /** The same as the JVM has it. One that was only presumed is now loaded. */
  public Class<?> real(String name) {
    JavaType type = type(name);
    if (type == null || !type.isPresumed()) {
      return type == null ? null : type.specimen;
    }
    Object outcome = Thrown.attempt(() -> unit.load(name));
    if (outcome instanceof Class && ((Class<?>) outcome).getClassLoader() == type.loader) {
      return (Class<?>) outcome;
    }
    hasPresumedWrongly = true;
    return null;
  }

  /** {@code type} is null for a class that cannot be defined. */
  void addOwn(JavaType type, ClassFile file) {
    own.put(file.name, file);
    if (type != null) {
      type.own = file;
    }
  }

  /** Other units may share its classes, but not the code that was read for this one. */
  public void release() {
    for (String name : own.keySet()) {
      if (type(name) != null) {
        type(name).own = null;
      }
    }
  }

  /** The code of a class if it is one of the unit's own, else null. */
  public ClassFile ownFile(JavaType type) {
    return type.own;
  }

  /** What any class declares, or null for one that no file holds. */
  public ClassFile file(JavaType type) throws Exception {
    ClassFile file = ownFile(type);
    return file != null ? file : loaded.declarations(type);
  }

  /** Whether another loader has defined it, and could mean other classes by the same names. */
  public boolean isBeyondUnit(JavaType type) {
    return !type.name.startsWith("java.") && ownFile(type) == null;
  }

  public boolean isOfAnotherUnit(JavaType type) {
    return type.loader != null && isBeyondUnit(type) && loaded.unitOf(type.loader) != null;
  }

  /** The class that declares a member, found as the JVM would, or null if none does. */
  public JavaType declarer(JavaType type, String member) throws Exception {
    return member.indexOf('(') < 0 ? fieldDeclarer(type, member) : methodDeclarer(type, member);
  }

  /** For a field, a class's interfaces come before its superclass (JVMS 5.4.3.2). */
  private JavaType fieldDeclarer(JavaType type, String member) throws Exception {
    ClassFile file = file(type);
    if (file == null || file.declares(member)) {
      return type; // A generated class may have anything.
    }
    for (JavaType each : type.interfaces) {
      JavaType declarer = fieldDeclarer(each, member);
      if (declarer != null) {
        return declarer;
      }
    }
    return type.superclass == null ? null : fieldDeclarer(type.superclass, member);
  }

  private JavaType methodDeclarer(JavaType type, String member) throws Exception {
    for (JavaType each : type.lineage()) {
      ClassFile file = file(each);
      if (file == null) {
        return each;
      }
      if (file.declares(member)
          && (each == type || isInherited(type, each, file.accessOf(member)))) {
        return each;
      }
      if (member.startsWith("<")) {
        return null;
      }
    }
    return null;
  }

  private static boolean isInherited(JavaType heir, JavaType ancestor, int flags) {
    if (ancestor.isInterface()) {
      return (flags & NOT_INHERITED) == 0;
    }
    // An interface has Object's public ones.
    return !heir.isInterface() || Modifier.isPublic(flags);
  }

  /** Whether the type or one above it has a member that starts so, as with {@code run(}. */
  public boolean hasMemberNamed(JavaType type, String start) throws Exception {
    for (JavaType each : type.lineage()) {
      ClassFile file = file(each);
      if (file == null || file.members.names().stream().anyMatch(name -> name.startsWith(start))) {
        return true; // A generated class may have anything.
      }
    }
    return false;
  }

  /** The code that runs for a call on this class, if that is the unit's own. */
  public Code code(JavaType type, String member) throws Exception {
    JavaType declarer = declarer(type, member);
    ClassFile file = declarer == null ? null : ownFile(declarer);
    if (file != null && declarer.isInterface() && declarer != type) {
      List<JavaType> defaults = candidates(type, member);
      file = defaults.isEmpty() ? null : ownFile(defaults.get(0));
    }
    return file == null ? null : file.methods().get(member);
  }

  /**
   * The types whose code the JVM could select for a call on an instance of this one: a class, or
   * else the most specific interfaces with a default. More than one is a clash.
   */
  List<JavaType> candidates(JavaType type, String member) throws Exception {
    List<JavaType> declarers = new ArrayList<>(1);
    for (JavaType each : type.lineage()) {
      ClassFile file = file(each);
      if (file == null || !file.declares(member) || (file.accessOf(member) & NOT_INHERITED) != 0) {
        continue;
      }
      if (!each.isInterface()) {
        return Modifier.isAbstract(file.accessOf(member))
            ? Collections.emptyList()
            : Collections.singletonList(each);
      }
      declarers.add(each);
    }
    List<JavaType> defaults = new ArrayList<>(1);
    for (JavaType each : declarers) {
      boolean isOverridden = false;
      for (JavaType other : declarers) {
        isOverridden |= other != each && each.isAssignableFrom(other);
      }
      if (!isOverridden && !Modifier.isAbstract(file(each).accessOf(member))) {
        defaults.add(each);
      }
    }
    return defaults;
  }
}

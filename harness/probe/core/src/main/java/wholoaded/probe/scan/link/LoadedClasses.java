package wholoaded.probe.scan.link;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.json.JSONObject;
import wholoaded.probe.files.Bytes;
import wholoaded.probe.files.Copy;
import wholoaded.probe.files.Root;
import wholoaded.probe.inspect.Inspector;
import wholoaded.probe.inspect.Origins;
import wholoaded.probe.inspect.Thrown;
import wholoaded.probe.inspect.Unit;
import wholoaded.probe.scan.index.ClassFile;
import wholoaded.probe.scan.index.ClassFileReader;

/** What the scans of one deployment's units share: the classes that the real loaders gave. */
public final class LoadedClasses {
  public final Inspector inspector;
  private final Origins origins;

  /** By loader, and then by name. */
  private final Map<Object, Map<String, JavaType>> types = new ConcurrentHashMap<>();

  private final Map<ClassLoader, Unit> units = new IdentityHashMap<>();

  public LoadedClasses(Inspector inspector, Origins origins) {
    this.inspector = inspector;
    this.origins = origins;
  }

  /** One that knows no class yet. */
  public LoadedClasses anew() {
    return new LoadedClasses(inspector, origins);
  }

  public JavaType of(Class<?> real) {
    JavaType known = definedBy(real.getClassLoader()).get(real.getName());
    if (known != null) {
      return known;
    }
    List<JavaType> interfaces = new ArrayList<>(0);
    for (Class<?> each : real.getInterfaces()) {
      interfaces.add(of(each));
    }
    Class<?> parent = real.isInterface() ? Object.class : real.getSuperclass();
    JavaType above = parent == null ? null : of(parent);
    return add(new JavaType(real.getName(), real.getModifiers(), above, interfaces, real));
  }

  /** Returns the one that was there first, if there was one. */
  JavaType add(JavaType type) {
    JavaType known = definedBy(type.loader).putIfAbsent(type.name, type);
    return known != null ? known : type;
  }

  private Map<String, JavaType> definedBy(ClassLoader loader) {
    Object key = loader == null ? Inspector.BOOTSTRAP : loader;
    Map<String, JavaType> known = types.get(key); // Unlike computeIfAbsent, this takes no lock.
    return known != null ? known : types.computeIfAbsent(key, unused -> new ConcurrentHashMap<>());
  }

  /** The protocol's {@code Defined} for a class, or its {@code Threw} for a throwable. */
  public JSONObject toJson(Object outcome) throws Exception {
    if (outcome instanceof Throwable) {
      return new JSONObject()
          .put("outcome", "threw")
          .put("type", outcome.getClass().getName())
          .put("message", Thrown.message((Throwable) outcome));
    }
    Class<?> real = (Class<?>) outcome;
    Copy copy = origins.definedFrom(real);
    return new JSONObject()
        .put("outcome", "defined")
        .put("loader", inspector.nodeOf(real.getClassLoader()).label)
        .put("source", copy == null ? "" : copy.source)
        .put("sha256", copy == null ? "" : Bytes.sha256(copy.bytes));
  }

  public Definition definition(JavaType type) throws Exception {
    if (type.definition == null) {
      learn(type, copy(type));
    }
    return type.definition;
  }

  /** The copy that a class was defined from, or null. */
  Copy copy(JavaType type) throws Exception {
    return type.isPresumed()
        ? origins.at(type.loader, type.definition.source, type.name)
        : origins.definedFrom(type.specimen);
  }

  /** Takes the definition from what {@link #copy} gave. */
  void learn(JavaType type, Copy copy) throws Exception {
    String label = inspector.nodeOf(type.loader).label;
    type.definition =
        copy == null
            ? new Definition(label, "", 0, null)
            : new Definition(
                label, copy.source, Bytes.checksum(copy.bytes), Bytes.sha256(copy.bytes));
  }

  /** Takes the definition from a jar's index instead, if the class is that very one. */
  boolean learn(JavaType type, Root jar, ClassFile indexed) throws Exception {
    boolean isIt = origins.isFrom(type.specimen, jar, indexed.checksum);
    if (isIt) {
      String label = inspector.nodeOf(type.loader).label;
      type.definition = new Definition(label, indexed.source, indexed.checksum, null);
    }
    return isIt;
  }

  /** The members of any class, or null if no file holds it. */
  ClassFile declarations(JavaType type) throws Exception {
    if (type.declarations == null) {
      Copy copy = copy(type);
      learn(type, copy);
      type.declarations =
          Optional.ofNullable(
              copy == null ? null : ClassFileReader.read(type.name, copy.source, copy.bytes, null));
    }
    return type.declarations.orElse(null);
  }

  /** The unit whose loader this is, or null. */
  synchronized Unit unitOf(ClassLoader loader) {
    if (!units.containsKey(loader)) {
      units.put(
          loader,
          inspector.units().stream()
              .filter(each -> each.loaderIfReady() == loader)
              .findAny()
              .orElse(null));
    }
    return units.get(loader);
  }

  /** What the code of a class gets for a name, or null. */
  synchronized JavaType seenBy(JavaType user, String name) {
    ClassLoader loader = user.loader;
    Unit unit = unitOf(loader);
    Object outcome =
        Thrown.attempt(() -> unit == null ? Class.forName(name, false, loader) : unit.load(name));
    return outcome instanceof Class ? of((Class<?>) outcome) : null;
  }

  public static final class Definition {
    public final String loader;
    public final String source;
    public final long checksum;

    /** Null for most classes of a large unit, since hashing them all takes long. */
    public final String sha256;

    Definition(String loader, String source, long checksum, String sha256) {
      this.checksum = checksum;
      this.loader = loader;
      this.source = source;
      this.sha256 = sha256;
    }
  }
}

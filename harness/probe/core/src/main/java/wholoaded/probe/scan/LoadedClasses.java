package wholoaded.probe.scan;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.json.JSONObject;
import wholoaded.probe.files.Bytes;
import wholoaded.probe.files.Copy;
import wholoaded.probe.inspect.Inspector;
import wholoaded.probe.inspect.Origins;
import wholoaded.probe.inspect.Thrown;
import wholoaded.probe.inspect.Unit;

/** What the scans of one deployment's units share: the classes that the real loaders gave. */
public final class LoadedClasses {
  final Inspector inspector;
  private final Origins origins;
  private final Map<Class<?>, Definition> definitions = new ConcurrentHashMap<>();
  private final Map<Class<?>, Optional<ClassFile>> declarations = new ConcurrentHashMap<>();
  private final Map<Class<?>, List<Class<?>>> lineages = new ConcurrentHashMap<>();
  private final Map<ClassLoader, Unit> units = new IdentityHashMap<>();

  public LoadedClasses(Inspector inspector, Origins origins) {
    this.inspector = inspector;
    this.origins = origins;
  }

  /** The protocol's {@code Defined} for a class, or its {@code Threw} for a throwable. */
  public JSONObject toJson(Object outcome) throws Exception {
    if (outcome instanceof Throwable) {
      return new JSONObject()
          .put("outcome", "threw")
          .put("type", outcome.getClass().getName())
          .put("message", Thrown.message((Throwable) outcome));
    }
    Definition definition = definition((Class<?>) outcome);
    return new JSONObject()
        .put("outcome", "defined")
        .put("loader", definition.loader)
        .put("source", definition.source)
        .put("sha256", definition.sha256);
  }

  Definition definition(Class<?> type) throws Exception {
    Definition known = definitions.get(type);
    return known != null ? known : learn(type, origins.definedFrom(type));
  }

  /** The copy that a class was defined from, or null. */
  Copy copy(Class<?> type) throws Exception {
    Copy copy = origins.definedFrom(type);
    learn(type, copy);
    return copy;
  }

  private Definition learn(Class<?> type, Copy copy) throws Exception {
    Definition definition = new Definition(inspector.nodeOf(type.getClassLoader()).label, copy);
    definitions.put(type, definition);
    return definition;
  }

  /** The members of any class, or null if no file holds it. */
  ClassFile declarations(Class<?> type) throws Exception {
    Optional<ClassFile> known = declarations.get(type);
    if (known == null) {
      Copy copy = copy(type);
      ClassFile file =
          copy == null ? null : ClassFile.read(type.getName(), copy.source, copy.bytes, null);
      known = Optional.ofNullable(file);
      declarations.put(type, known);
    }
    return known.orElse(null);
  }

  /** A class, its superclasses, and then all their interfaces. */
  List<Class<?>> lineage(Class<?> type) {
    List<Class<?>> known = lineages.get(type); // Unlike computeIfAbsent, this takes no lock.
    return known != null ? known : lineages.computeIfAbsent(type, LoadedClasses::trace);
  }

  private static List<Class<?>> trace(Class<?> type) {
    List<Class<?>> lineage = new ArrayList<>();
    for (Class<?> each = type; each != null; each = each.getSuperclass()) {
      lineage.add(each);
    }
    for (int i = 0; i < lineage.size(); i++) {
      for (Class<?> each : lineage.get(i).getInterfaces()) {
        if (!lineage.contains(each)) {
          lineage.add(each);
        }
      }
    }
    if (type.isInterface()) {
      lineage.add(Object.class);
    }
    return lineage;
  }

  /** What the code of a class gets for a name, or null. */
  synchronized Class<?> seenBy(Class<?> user, String name) {
    ClassLoader loader = user.getClassLoader();
    if (!units.containsKey(loader)) {
      units.put(
          loader,
          inspector.units().stream()
              .filter(each -> each.loaderIfReady() == loader)
              .findAny()
              .orElse(null));
    }
    Unit unit = units.get(loader);
    Object outcome =
        Thrown.attempt(() -> unit == null ? Class.forName(name, false, loader) : unit.load(name));
    return outcome instanceof Class ? (Class<?>) outcome : null;
  }

  static final class Definition {
    final String loader;
    final String source;
    final String sha256;

    Definition(String loader, Copy copy) {
      this.loader = loader;
      source = copy == null ? "" : copy.source;
      sha256 = copy == null ? "" : Bytes.sha256(copy.bytes);
    }
  }
}

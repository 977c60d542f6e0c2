package wholoaded.probe.scan.link;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import wholoaded.probe.files.Jdk;
import wholoaded.probe.files.Root;
import wholoaded.probe.scan.index.ClassFile;
import wholoaded.probe.scan.index.Descriptors;
import wholoaded.probe.scan.link.LoadedClasses.Definition;

/**
 * Spares a large unit from defining the classes about which there is no doubt.
 *
 * <p>Of each package that only one jar holds, the real loader is asked for one class, the witness.
 * If it defines that, the others are presumed to load likewise, provided that they pass the checks
 * which the JVM makes as it defines a class (JVMS 5.3.5). All else is left to the real loader.
 */
final class Presumptions {
  private final View view;
  private final ClassLoader loader;

  /** Those that have yet to be decided, by name. */
  private final Map<String, ClassFile> candidates = new ConcurrentHashMap<>();

  /** By package. */
  private final Map<String, String> witnesses = new HashMap<>();

  Presumptions(View view, ClassLoader loader) {
    this.view = view;
    this.loader = loader;
  }

  /** Call it for each jar, before any question. */
  void consider(Root jar, Map<String, ClassFile> files, Holdings holdings) throws Exception {
    if (jar.resources().stream().anyMatch(path -> path.matches("(?i)META-INF/[^/]*\\.SF"))) {
      return; // A signature is checked class by class.
    }
    for (ClassFile file : files.values()) {
      String where = Descriptors.packageOf(file.name);
      if (file.isSound && holdings.isInOneRoot(where) && !Jdk.hasPackage(where)) {
        candidates.put(file.name, file);
        witnesses.merge(where, file.name, (one, other) -> simpler(files.get(one), file).name);
      }
    }
  }

  /** Once every jar has been considered. */
  List<String> takeWitnesses() {
    candidates.keySet().removeAll(new HashSet<>(witnesses.values()));
    return new ArrayList<>(witnesses.values());
  }

  /** Null if the real loader has to be asked. So it is for a class that is its own supertype. */
  JavaType of(String name) throws Exception {
    ClassFile file = candidates.remove(name);
    JavaType witness = file == null ? null : view.type(witnesses.get(Descriptors.packageOf(name)));
    if (witness == null || witness.loader != loader) {
      return null;
    }
    List<JavaType> supertypes = new ArrayList<>(file.supertypes.size());
    for (String each : file.supertypes) {
      JavaType supertype = view.type(each);
      if (supertype == null || !fits(file, supertype, supertypes.isEmpty(), witness)) {
        return null;
      }
      supertypes.add(supertype);
    }
    JavaType parent = supertypes.remove(0);
    JavaType presumed = new JavaType(name, file.access, parent, supertypes, witness.specimen);
    presumed.definition =
        new Definition(view.loaded.definition(witness).loader, file.source, file.checksum, null);
    JavaType type = view.loaded.add(presumed);
    type.definition = presumed.definition;
    view.addOwn(type, file);
    return type;
  }

  private boolean fits(ClassFile heir, JavaType supertype, boolean isParent, JavaType neighbour)
      throws Exception {
    ClassFile file = view.file(supertype);
    if (file == null
        || file.isSealed
        || Modifier.isFinal(file.access)
        || supertype.isInterface() == isParent) {
      return false;
    }
    boolean isOpen = Modifier.isPublic(file.access) && supertype.isExported;
    return (isOpen || Access.areNeighbours(neighbour, supertype))
        && !(isParent && overridesAFinalMethod(heir, supertype));
  }

  private boolean overridesAFinalMethod(ClassFile heir, JavaType parent) throws Exception {
    for (JavaType each = parent; each != null; each = each.superclass) {
      ClassFile file = view.file(each);
      if (file == null || file.finalMethods.stream().anyMatch(heir::declares)) {
        return true;
      }
    }
    return false;
  }

  /** The one that is likelier to load, and to bring no others along. */
  private static ClassFile simpler(ClassFile one, ClassFile other) {
    int difference = weight(one) - weight(other);
    return difference < 0 || difference == 0 && one.name.compareTo(other.name) < 0 ? one : other;
  }

  private static int weight(ClassFile file) {
    int weight = file.members.size();
    for (String supertype : file.supertypes) {
      weight += supertype.startsWith("java.") ? 0 : 1000;
    }
    return weight;
  }
}

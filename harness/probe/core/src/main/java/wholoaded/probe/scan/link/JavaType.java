package wholoaded.probe.scan.link;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import wholoaded.probe.files.Modules;
import wholoaded.probe.scan.index.ClassFile;

/**
 * A class that a loader has defined, or one that is {@link Presumptions presumed}. As with {@link
 * Class}, there is one object for each loader and name.
 */
public final class JavaType {
  public final String name;
  public final ClassLoader loader;

  /** Null for Object and for an interface. */
  public final JavaType superclass;

  final List<JavaType> interfaces;

  /** The class itself or, if it is only presumed, another of its package and jar. */
  final Class<?> specimen;

  /** Whether its module, if it has one, exports its package to all. */
  final boolean isExported;

  /** Its code, while the unit that has it as its own is scanned. */
  volatile ClassFile own;

  /** What {@link LoadedClasses} has learnt of it, or null. */
  volatile Optional<ClassFile> declarations;

  volatile LoadedClasses.Definition definition;

  private final int modifiers;
  private final List<JavaType> lineage = new ArrayList<>(2);

  /** {@code parent} is Object for an interface too. */
  JavaType(
      String name, int modifiers, JavaType parent, List<JavaType> interfaces, Class<?> specimen) {
    this.name = name;
    this.modifiers = modifiers;
    this.interfaces = interfaces;
    this.specimen = specimen;
    loader = specimen.getClassLoader();
    isExported = specimen.isArray() || Modules.exportsToAll(specimen);
    superclass = isInterface() ? null : parent;
    for (JavaType each = this; each != null; each = each.superclass) {
      lineage.add(each);
    }
    for (int i = 0; i < lineage.size(); i++) {
      for (JavaType each : lineage.get(i).interfaces) {
        if (!lineage.contains(each)) {
          lineage.add(each);
        }
      }
    }
    if (isInterface()) {
      lineage.add(parent);
    }
  }

  /** Itself, its superclasses, and then all their interfaces. */
  public List<JavaType> lineage() {
    return lineage;
  }

  boolean isPresumed() {
    return !specimen.getName().equals(name);
  }

  public boolean isInterface() {
    return Modifier.isInterface(modifiers);
  }

  public boolean isAbstract() {
    return Modifier.isAbstract(modifiers);
  }

  public boolean isAssignableFrom(JavaType other) {
    return other.lineage.contains(this);
  }
}

package wholoaded.probe.scan.link;

import static java.util.stream.Collectors.toList;

import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import wholoaded.probe.inspect.Internals;
import wholoaded.probe.inspect.Thrown;
import wholoaded.probe.scan.index.ClassFileReader;

/**
 * Finds the missing classes that keep a class from being linked or reflected on.
 *
 * <p>HotSpot stops at the first, and takes the methods in the order in which their names happen to
 * lie in memory. So that every run finds the same, it is given each method in a class of its own.
 */
public final class Prerequisites {
  /** Something that is done to a class, and runs none of its code. */
  public interface Action {
    Object on(Class<?> type) throws Exception;
  }

  private final View view;
  private final Set<String> missing = new TreeSet<>();

  private Prerequisites(View view) {
    this.view = view;
  }

  /** What the action lacks for this class, and what its supertypes lack to be linked. */
  public static List<Fault> lacking(View view, JavaType type, Action action) throws Exception {
    Prerequisites found = new Prerequisites(view);
    for (JavaType each : type.lineage()) {
      found.add(each, each == type ? action : Internals::link);
    }
    return found.missing.stream()
        .map(name -> Fault.ofClass(name, (Throwable) view.ask(name)).behind(type.name))
        .collect(toList());
  }

  private void add(JavaType type, Action action) throws Exception {
    Class<?> real = view.ownFile(type) == null ? null : view.real(type.name);
    if (real == null || !(Thrown.attempt(() -> action.on(real)) instanceof LinkageError)) {
      return;
    }
    ClassNode node = new ClassNode();
    byte[] bytes = view.unit.asDefined(type.name, view.loaded.copy(type).bytes);
    if (Thrown.attempt(() -> read(bytes, node)) instanceof Throwable) {
      return; // ASM cannot read it.
    }
    // Internals.link would load their types, which the JVM's own linking does not.
    node.fields.removeIf(field -> Modifier.isPublic(field.access));
    List<MethodNode> methods = node.methods;
    for (MethodNode method : methods) {
      node.methods = Collections.singletonList(method);
      Thrown.attempt(() -> action.on(new Trial().define(node)));
    }
  }

  private static ClassNode read(byte[] bytes, ClassNode node) {
    ClassFileReader.reader(bytes).accept(node, ClassReader.SKIP_DEBUG);
    return node;
  }

  /** Defines one copy, and takes all else from the unit. */
  private final class Trial extends ClassLoader {
    Class<?> define(ClassNode node) {
      ClassWriter writer = new ClassWriter(0);
      node.accept(writer);
      byte[] bytes = writer.toByteArray();
      return defineClass(null, bytes, 0, bytes.length);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      if (view.type(name) == null) {
        missing.add(name);
        throw new ClassNotFoundException(name);
      }
      return view.real(name);
    }
  }
}

package wholoaded.probe.scan.link;

import java.util.function.Predicate;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import wholoaded.probe.files.Copy;
import wholoaded.probe.inspect.Thrown;
import wholoaded.probe.scan.index.ClassFile;
import wholoaded.probe.scan.index.ClassFileReader;
import wholoaded.probe.scan.index.Code;

/**
 * Reads the instructions of the unit's classes again, for the few that need a closer look. It keeps
 * none, since they would outlive the young generation only to become garbage.
 */
public final class Bodies {
  private final View view;

  public Bodies(View view) {
    this.view = view;
  }

  /** With only those of its methods. One that cannot be read has no members. */
  public ClassNode of(ClassFile file, Predicate<String> methods) {
    ClassNode node = new ClassNode();
    ClassVisitor filter =
        new ClassVisitor(Opcodes.ASM9, node) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] thrown) {
            return methods.test(name.concat(descriptor))
                ? super.visitMethod(access, name, descriptor, signature, thrown)
                : null;
          }
        };
    JavaType type = view.type(file.name);
    Object outcome =
        Thrown.attempt(
            () -> {
              Copy copy = type == null ? view.undefined.get(file.name) : view.loaded.copy(type);
              ClassFileReader.visit(view.unit.asDefined(file.name, copy.bytes), filter);
              return node;
            });
    return outcome == node ? node : new ClassNode();
  }

  /** Null if it has no instructions. */
  public MethodNode of(Code code) {
    for (MethodNode method : of(code.owner, code.member::equals).methods) {
      return method.instructions.size() == 0 ? null : method;
    }
    return null;
  }
}

package wholoaded.probe.karaf;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.F_SAME;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.RETURN;

import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.function.Predicate;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import wholoaded.agent.Noticeboard;

/**
 * Has {@code Bundle.start} ask first. Karaf can only start all bundles of a resolution or none, and
 * a resolution in two halves could wire them differently.
 */
final class StartHook implements ClassFileTransformer {
  private static final String FELIX = "org/apache/felix/framework/BundleImpl";
  private static final String EQUINOX = "org/eclipse/osgi/internal/framework/EquinoxBundle";
  private static final String KEY = "wholoaded.may-start";

  /** From now on, a start does nothing unless the bundle passes this test. */
  static void ask(Predicate<Object> mayStart) {
    Noticeboard.put(KEY, mayStart);
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String path, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
    if (!FELIX.equals(path) && !EQUINOX.equals(path)) {
      return null;
    }
    try {
      return hooked(bytes);
    } catch (RuntimeException e) {
      return new byte[] {0}; // No class: the JVM would otherwise go on without the hook.
    }
  }

  private static byte[] hooked(byte[] bytes) {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    ClassVisitor visitor =
        new ClassVisitor(ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] thrown) {
            MethodVisitor method = super.visitMethod(access, name, descriptor, signature, thrown);
            return (name + descriptor).equals("start(I)V") ? new Asking(method) : method;
          }
        };
    new ClassReader(bytes).accept(visitor, 0);
    return writer.toByteArray();
  }

  /** Puts {@code if (!Noticeboard.NOTES.get(KEY).get().test(this)) return;} first. */
  private static final class Asking extends MethodVisitor {
    private static final String OBJECT = "Ljava/lang/Object;";

    Asking(MethodVisitor method) {
      super(ASM9, method);
    }

    @Override
    public void visitCode() {
      super.visitCode();
      visitFieldInsn(GETSTATIC, "wholoaded/agent/Noticeboard", "NOTES", "Ljava/util/Map;");
      visitLdcInsn(KEY);
      call("java/util/Map", "get", "(" + OBJECT + ")" + OBJECT);
      call("java/util/function/Supplier", "get", "()" + OBJECT);
      visitVarInsn(ALOAD, 0);
      call("java/util/function/Predicate", "test", "(" + OBJECT + ")Z");
      Label allowed = new Label();
      visitJumpInsn(IFNE, allowed);
      visitInsn(RETURN);
      visitLabel(allowed);
      visitFrame(F_SAME, 0, null, 0, null);
      visitInsn(NOP); // The method's own first instruction may have a frame too.
    }

    private void call(String owner, String name, String descriptor) {
      visitMethodInsn(INVOKEINTERFACE, owner, name, descriptor, true);
    }
  }
}

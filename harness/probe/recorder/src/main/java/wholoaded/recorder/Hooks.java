package wholoaded.recorder;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.function.BiConsumer;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Has {@link Throwable} and {@link Thread} tell a listener of each throwable. They reach it through
 * a field of a class in {@code java.lang} that is not public.
 */
final class Hooks implements ClassFileTransformer {
  static final String PREFIX = "java.lang.WholoadedHook";

  /** What the listener gets beside the throwable, unless that has just been made with a cause. */
  static final String SHOWN = "shown";

  static final String UNCAUGHT = "uncaught";

  private static final String LISTENER = "java/util/function/BiConsumer";
  private static final String FIELD = "listener";

  /** A JVM may have been given the recorder twice. */
  private final String holder = (PREFIX + Math.abs(System.nanoTime())).replace('.', '/');

  private RuntimeException failure;

  static void install(Instrumentation instrumentation, BiConsumer<Throwable, Object> listener)
      throws Exception {
    Hooks hooks = new Hooks();
    Class<?> holder = Jdk.defineInJavaLang(hooks.holder.replace('/', '.'), hooks.holderClass());
    Jdk.field(holder, FIELD).set(null, listener);
    // It stays, or the next agent that retransforms these classes would take the hooks out.
    instrumentation.addTransformer(hooks, true);
    instrumentation.retransformClasses(Throwable.class, Thread.class);
    if (hooks.failure != null) {
      throw hooks.failure;
    }
  }

  /** The name that a class file gives itself, or null if it cannot be read. */
  static String nameIn(byte[] bytes) {
    try {
      return new ClassReader(bytes).getClassName();
    } catch (RuntimeException e) {
      return null;
    }
  }

  private byte[] holderClass() {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(Opcodes.V1_8, Opcodes.ACC_FINAL, holder, null, "java/lang/Object", null);
    int access = Opcodes.ACC_STATIC | Opcodes.ACC_VOLATILE;
    writer.visitField(access, FIELD, "L" + LISTENER + ";", null, null);
    return writer.toByteArray();
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String path, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
    if (redefined != Throwable.class && redefined != Thread.class) {
      return null;
    }
    try {
      ClassReader reader = new ClassReader(bytes);
      ClassWriter writer = new ClassWriter(reader, 0);
      reader.accept(new Patch(writer, redefined == Throwable.class), 0);
      return writer.toByteArray();
    } catch (RuntimeException e) {
      failure = e; // The JVM would drop it.
      return null;
    }
  }

  private final class Patch extends ClassVisitor {
    private final boolean isThrowable;

    Patch(ClassVisitor next, boolean isThrowable) {
      super(Opcodes.ASM9, next);
      this.isThrowable = isThrowable;
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String name, String descriptor, String signature, String[] exceptions) {
      MethodVisitor next = super.visitMethod(access, name, descriptor, signature, exceptions);
      if (!isThrowable) {
        return name.equals("dispatchUncaughtException") ? new Call(next, 1, UNCAUGHT) : next;
      }
      if (name.equals("getOurStackTrace") || name.equals("toString")) {
        return new Call(next, 0, SHOWN);
      }
      return name.equals("<init>") ? new Call(next, 0, null) : next;
    }
  }

  /** Calls the listener as a method starts or, without an event, as a constructor returns. */
  private final class Call extends MethodVisitor {
    private final int variable;
    private final String event;

    Call(MethodVisitor next, int variable, String event) {
      super(Opcodes.ASM9, next);
      this.variable = variable;
      this.event = event;
    }

    @Override
    public void visitCode() {
      super.visitCode();
      if (event != null) {
        callListener();
      }
    }

    @Override
    public void visitInsn(int opcode) {
      if (event == null && opcode == Opcodes.RETURN) {
        callListener();
      }
      super.visitInsn(opcode);
    }

    @Override
    public void visitMaxs(int stack, int locals) {
      super.visitMaxs(stack + 3, locals);
    }

    private void callListener() {
      mv.visitFieldInsn(Opcodes.GETSTATIC, holder, FIELD, "L" + LISTENER + ";");
      mv.visitVarInsn(Opcodes.ALOAD, variable);
      if (event == null) {
        mv.visitVarInsn(Opcodes.ALOAD, variable);
        mv.visitFieldInsn(
            Opcodes.GETFIELD, "java/lang/Throwable", "cause", "Ljava/lang/Throwable;");
      } else {
        mv.visitLdcInsn(event);
      }
      String descriptor = "(Ljava/lang/Object;Ljava/lang/Object;)V";
      mv.visitMethodInsn(Opcodes.INVOKEINTERFACE, LISTENER, "accept", descriptor, true);
    }
  }
}

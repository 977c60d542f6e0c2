package wholoaded.recorder;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.function.BiConsumer;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Has {@link Throwable} and {@link Thread} tell a listener of each throwable. They reach it through
 * a field of a class in {@code java.lang} that is not public.
 *
 * <p>A logger may print a throwable on another thread, and too late to tell how far it had come. So
 * the methods that hand one to such a logger wrap it in a new one, which the listener is told of.
 */
final class Hooks implements ClassFileTransformer {
  static final String PREFIX = "java.lang.WholoadedHook";

  /** What the listener gets beside the throwable, unless that has just been made with a cause. */
  static final String SHOWN = "shown";

  static final String UNCAUGHT = "uncaught";

  /** The message of a throwable that is made only to tell that its cause is being logged. */
  static final String LOGGED = "wholoaded: logged";

  /** The method of each class that takes what is logged as its last parameter. */
  private static final String[][] LOGGERS = {
    {"java/util/logging/LogRecord", "setThrown"},
    {"org/apache/logging/log4j/spi/AbstractLogger", "logMessageSafely"}
  };

  private static final String THROWABLE = "java/lang/Throwable";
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
    for (Class<?> each : instrumentation.getAllLoadedClasses()) {
      if (loggingMethod(each.getName().replace('.', '/')) != null) {
        instrumentation.retransformClasses(each);
      }
    }
    if (hooks.failure != null) {
      throw hooks.failure;
    }
  }

  /** The name that a class file gives itself, or null if it cannot be read. */
  static String nameIn(byte[] bytes) {
    try {
      return AnyVersion.reader(bytes).getClassName();
    } catch (RuntimeException e) {
      return null;
    }
  }

  private static String loggingMethod(String path) {
    for (String[] each : LOGGERS) {
      if (each[0].equals(path)) {
        return each[1];
      }
    }
    return null;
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
    if (redefined != Throwable.class && redefined != Thread.class && loggingMethod(path) == null) {
      return null;
    }
    try {
      ClassReader reader = AnyVersion.reader(bytes);
      ClassWriter writer = new ClassWriter(reader, 0);
      reader.accept(new Patch(writer, path), 0);
      return AnyVersion.written(writer, bytes);
    } catch (RuntimeException e) {
      failure = e; // The JVM would drop it.
      return null;
    }
  }

  private final class Patch extends ClassVisitor {
    private final String path;

    Patch(ClassVisitor next, String path) {
      super(Opcodes.ASM9, next);
      this.path = path;
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String name, String descriptor, String signature, String[] exceptions) {
      MethodVisitor next = super.visitMethod(access, name, descriptor, signature, exceptions);
      if (name.equals(loggingMethod(path)) && descriptor.endsWith(THROWABLE + ";)V")) {
        return new Wrap(next, (Type.getArgumentsAndReturnSizes(descriptor) >> 2) - 1);
      }
      if (!path.equals(THROWABLE)) {
        return name.equals("dispatchUncaughtException") ? new Call(next, 1, UNCAUGHT) : next;
      }
      if (name.equals("getOurStackTrace") || name.equals("toString")) {
        return new Call(next, 0, SHOWN);
      }
      if (name.equals("printStackTrace") && (access & Opcodes.ACC_PRIVATE) == 0) {
        return new Wrap(next, 0);
      }
      return name.equals("<init>") ? new Call(next, 0, null) : next;
    }
  }

  /** Starts a method with {@code new Throwable(LOGGED, variable)}, if that is not null. */
  private static final class Wrap extends MethodVisitor {
    private final int variable;

    Wrap(MethodVisitor next, int variable) {
      super(Opcodes.ASM9, next);
      this.variable = variable;
    }

    @Override
    public void visitCode() {
      super.visitCode();
      Label end = new Label();
      mv.visitVarInsn(Opcodes.ALOAD, variable);
      mv.visitJumpInsn(Opcodes.IFNULL, end);
      mv.visitTypeInsn(Opcodes.NEW, THROWABLE);
      mv.visitLdcInsn(LOGGED);
      mv.visitVarInsn(Opcodes.ALOAD, variable);
      String descriptor = "(Ljava/lang/String;Ljava/lang/Throwable;)V";
      mv.visitMethodInsn(Opcodes.INVOKESPECIAL, THROWABLE, "<init>", descriptor, false);
      mv.visitLabel(end);
      mv.visitFrame(Opcodes.F_SAME, 0, null, 0, null);
      mv.visitInsn(Opcodes.NOP); // The method may start with a frame of its own.
    }

    @Override
    public void visitMaxs(int stack, int locals) {
      super.visitMaxs(stack + 3, locals);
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
        mv.visitFieldInsn(Opcodes.GETFIELD, THROWABLE, "cause", "Ljava/lang/Throwable;");
      } else {
        mv.visitLdcInsn(event);
      }
      String descriptor = "(Ljava/lang/Object;Ljava/lang/Object;)V";
      mv.visitMethodInsn(Opcodes.INVOKEINTERFACE, LISTENER, "accept", descriptor, true);
    }
  }
}

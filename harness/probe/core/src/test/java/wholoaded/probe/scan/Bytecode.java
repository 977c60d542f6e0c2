package wholoaded.probe.scan;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.RETURN;

import java.util.function.Consumer;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;

/** Class files that javac would not write. */
final class Bytecode {
  private Bytecode() {}

  /** {@code app.Main}, whose {@code run()} is these instructions and a return. */
  static byte[] main(int version, Consumer<MethodVisitor> instructions) {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    writer.visit(version, ACC_PUBLIC, "app/Main", null, "java/lang/Object", null);
    MethodVisitor run = writer.visitMethod(ACC_PUBLIC | ACC_STATIC, "run", "()V", null, null);
    instructions.accept(run);
    run.visitInsn(RETURN);
    run.visitMaxs(0, 0);
    return writer.toByteArray();
  }

  static byte[] withVersion(byte[] bytes, int major) {
    byte[] changed = bytes.clone();
    changed[7] = (byte) major;
    return changed;
  }

  static byte[] withFinalFields(byte[] bytes) {
    return withFieldFlag(bytes, ACC_FINAL);
  }

  static byte[] withFieldFlag(byte[] bytes, int flag) {
    ClassWriter writer = new ClassWriter(0);
    ClassVisitor editor =
        new ClassVisitor(ASM9, writer) {
          @Override
          public FieldVisitor visitField(
              int access, String name, String descriptor, String signature, Object value) {
            return super.visitField(access | flag, name, descriptor, signature, value);
          }
        };
    new ClassReader(bytes).accept(editor, 0);
    return writer.toByteArray();
  }

  /** Replaces a text in the constant pool by one of the same length. */
  static byte[] replace(byte[] bytes, String text, String other) {
    return new String(bytes, ISO_8859_1).replace(text, other).getBytes(ISO_8859_1);
  }
}

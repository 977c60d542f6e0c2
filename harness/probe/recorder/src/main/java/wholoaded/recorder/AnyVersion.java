package wholoaded.recorder;

import java.nio.ByteBuffer;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/** ASM refuses the class files of a JDK that is newer than itself, though it could read them. */
final class AnyVersion {
  private static final int MAJOR = 6;

  private AnyVersion() {}

  static ClassReader reader(byte[] bytes) {
    boolean isNewer = ByteBuffer.wrap(bytes).getChar(MAJOR) > Opcodes.V25;
    return new ClassReader(isNewer ? withVersion(bytes.clone(), Opcodes.V25) : bytes);
  }

  /** With the version of the original. */
  static byte[] written(ClassWriter writer, byte[] original) {
    return withVersion(writer.toByteArray(), ByteBuffer.wrap(original).getChar(MAJOR));
  }

  private static byte[] withVersion(byte[] bytes, int major) {
    return ByteBuffer.wrap(bytes).putChar(MAJOR, (char) major).array();
  }
}

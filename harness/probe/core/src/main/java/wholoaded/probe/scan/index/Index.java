package wholoaded.probe.scan.index;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;

/**
 * What the classes of one jar say, as numbers and the texts that those point to. An {@link
 * IndexWriter} gives them their meaning. Each build of the probe has a folder of its own for them.
 */
public final class Index {
  private static final int BUFFER = 1 << 16;

  public final String[] texts;
  public final int[] references;
  public final int[] classes;

  Index(String[] texts, int[] references, int[] classes) {
    this.texts = texts;
    this.references = references;
    this.classes = classes;
  }

  /** Throws an IOException if the file is absent or damaged. */
  public static Index read(Path file) throws IOException {
    ByteBuffer in = ByteBuffer.wrap(Files.readAllBytes(file));
    int end = in.capacity() - Long.BYTES;
    CRC32 checksum = new CRC32();
    checksum.update(in.array(), 0, Math.max(end, 0));
    if (end <= 0 || in.getLong(end) != checksum.getValue()) {
      throw new IOException("The index is damaged.");
    }
    String[] texts = new String[in.getInt()];
    for (int i = 0; i < texts.length; i++) {
      texts[i] = readText(in);
    }
    return new Index(texts, readNumbers(in), readNumbers(in));
  }

  public void write(Path file) throws IOException {
    CRC32 checksum = new CRC32();
    try (DataOutputStream out =
        new DataOutputStream(
            new BufferedOutputStream(
                new CheckedOutputStream(Files.newOutputStream(file), checksum), BUFFER))) {
      out.writeInt(texts.length);
      for (String text : texts) {
        writeText(text, out);
      }
      writeNumbers(references, out);
      writeNumbers(classes, out);
      out.flush();
      out.writeLong(checksum.getValue());
    }
  }

  /** Nearly all are Latin-1, which is far quicker to read than the class file's own encoding. */
  private static void writeText(String text, DataOutputStream out) throws IOException {
    byte[] bytes = text.getBytes(ISO_8859_1);
    if (new String(bytes, ISO_8859_1).equals(text)) {
      out.writeInt(bytes.length);
      out.write(bytes);
    } else {
      out.writeInt(-text.length() * Character.BYTES);
      out.writeChars(text);
    }
  }

  private static String readText(ByteBuffer in) {
    int length = in.getInt();
    int start = in.position();
    in.position(start + Math.abs(length));
    return length < 0
        ? ByteBuffer.wrap(in.array(), start, -length).asCharBuffer().toString()
        : new String(in.array(), start, length, ISO_8859_1);
  }

  private static void writeNumbers(int[] numbers, DataOutputStream out) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(numbers.length * Integer.BYTES);
    bytes.asIntBuffer().put(numbers);
    out.writeInt(numbers.length);
    out.write(bytes.array());
  }

  private static int[] readNumbers(ByteBuffer in) {
    int[] numbers = new int[in.getInt()];
    in.asIntBuffer().get(numbers);
    in.position(in.position() + numbers.length * Integer.BYTES);
    return numbers;
  }
}

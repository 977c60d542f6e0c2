package wholoaded.probe.scan;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import wholoaded.probe.files.Root;
import wholoaded.probe.scan.Reference.Kind;

/**
 * The classes of one jar as bytes: a table of texts, one of references, the classes as numbers that
 * point into those, and a checksum. Each build of the probe has a folder of its own for them.
 */
final class IndexFormat {
  private IndexFormat() {}

  static byte[] write(Collection<ClassFile> files, Root jar) throws IOException {
    Writer out = new Writer();
    out.number(files.size());
    for (ClassFile file : files) {
      out.text(file.name).text(file.source.substring(jar.location.length()));
      out.number((int) (file.checksum >>> 32)).number((int) file.checksum);
      out.number(file.access).number(file.version).number(file.caughtAnywhere);
      out.flag(file.isSealed).flag(file.isSound).text(file.nestHost);
      file.lists().forEach(out::texts);
      out.number(file.annotations.size());
      file.annotations.forEach((name, listed) -> out.text(name).texts(listed));
      out.number(file.members.size());
      file.members.forEach((member, flags) -> out.text(member).number(flags));
      out.number(file.methods.size());
      for (Code code : file.methods.values()) {
        int size = code.references.size() - code.added; // Those depend on the deployment.
        out.text(code.member).flag(code.isReflective).number(size);
        for (int i = 0; i < size; i++) {
          out.reference(code.references.get(i)).number(code.marks[i]);
        }
      }
    }
    return out.finish();
  }

  /** Throws an IOException if the bytes are damaged. */
  static Map<String, ClassFile> read(byte[] bytes, Root jar) throws IOException {
    Reader in = new Reader(bytes);
    Map<String, ClassFile> files = new HashMap<>();
    Map<String, String> sources = new HashMap<>();
    for (int classes = in.number(); classes > 0; classes--) {
      ClassFile file =
          new ClassFile(in.text(), sources.computeIfAbsent(in.text(), jar.location::concat), null);
      file.checksum = (long) in.number() << 32 | Integer.toUnsignedLong(in.number());
      file.access = in.number();
      file.version = in.number();
      file.caughtAnywhere = in.number();
      file.isSealed = in.flag();
      file.isSound = in.flag();
      file.nestHost = in.text();
      file.lists().forEach(in::addTexts);
      for (int left = in.number(); left > 0; left--) {
        in.addTexts(file.annotations.computeIfAbsent(in.text(), unused -> new ArrayList<>(0)));
      }
      for (int left = in.number(); left > 0; left--) {
        file.members.put(in.text(), in.number());
      }
      for (int left = in.number(); left > 0; left--) {
        Code code = in.code(file);
        file.methods.put(code.member, code);
      }
      files.put(file.name, file);
    }
    return files;
  }

  private static int checksum(byte[] bytes, int length) {
    CRC32 crc = new CRC32();
    crc.update(bytes, 0, length);
    return (int) crc.getValue();
  }

  private static final class Writer {
    private final Map<String, Integer> textNumbers = new HashMap<>();
    private final Map<Reference, Integer> referenceNumbers = new HashMap<>();
    private final List<String> texts = new ArrayList<>();
    private final List<Reference> references = new ArrayList<>();
    private int[] numbers = new int[1024];
    private int count;

    Writer number(int number) {
      if (count == numbers.length) {
        numbers = Arrays.copyOf(numbers, count * 2);
      }
      numbers[count++] = number;
      return this;
    }

    Writer flag(boolean flag) {
      return number(flag ? 1 : 0);
    }

    Writer text(String text) {
      return number(text == null ? -1 : place(text, textNumbers, texts));
    }

    void texts(Collection<String> all) {
      number(all.size());
      all.forEach(this::text);
    }

    Writer reference(Reference reference) {
      return number(place(reference, referenceNumbers, references));
    }

    private static <T> int place(T item, Map<T, Integer> places, List<T> table) {
      Integer known = places.putIfAbsent(item, table.size());
      if (known == null) {
        table.add(item);
      }
      return known == null ? table.size() - 1 : known;
    }

    byte[] finish() throws IOException {
      int forClasses = count;
      number(references.size());
      for (Reference each : references) {
        number(each.kind.ordinal()).text(each.owner).text(each.member);
        flag(each.onInterface).text(each.castTo);
      }
      ByteArrayOutputStream table = new ByteArrayOutputStream();
      DataOutputStream out = new DataOutputStream(table);
      out.writeInt(texts.size());
      for (String text : texts) {
        out.writeUTF(text);
      }
      ByteBuffer all = ByteBuffer.allocate(table.size() + (count + 1) * Integer.BYTES);
      all.put(table.toByteArray());
      all.asIntBuffer().put(numbers, forClasses, count - forClasses).put(numbers, 0, forClasses);
      int end = all.capacity() - Integer.BYTES;
      return all.putInt(end, checksum(all.array(), end)).array();
    }
  }

  private static final class Reader {
    private final String[] texts;
    private final Reference[] references;
    private final int[] numbers;
    private int position;

    Reader(byte[] bytes) throws IOException {
      int end = bytes.length - Integer.BYTES;
      if (end <= 0 || ByteBuffer.wrap(bytes).getInt(end) != checksum(bytes, end)) {
        throw new IOException("The index is damaged.");
      }
      DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes, 0, end));
      texts = new String[in.readInt()];
      for (int i = 0; i < texts.length; i++) {
        texts[i] = in.readUTF();
      }
      IntBuffer rest = ByteBuffer.wrap(bytes, end - in.available(), in.available()).asIntBuffer();
      numbers = new int[rest.remaining()];
      rest.get(numbers);
      references = new Reference[number()];
      Kind[] kinds = Kind.values();
      for (int i = 0; i < references.length; i++) {
        references[i] = new Reference(kinds[number()], text(), text(), flag(), text());
      }
    }

    int number() {
      return numbers[position++];
    }

    boolean flag() {
      return number() != 0;
    }

    String text() {
      int place = number();
      return place < 0 ? null : texts[place];
    }

    void addTexts(Collection<String> all) {
      for (int left = number(); left > 0; left--) {
        all.add(text());
      }
    }

    Code code(ClassFile owner) {
      Code code = new Code(owner, text());
      code.isReflective = flag();
      int size = number();
      code.reserve(size);
      for (int i = 0; i < size; i++) {
        code.references.add(references[number()]);
        code.marks[i] = number();
      }
      return code;
    }
  }
}

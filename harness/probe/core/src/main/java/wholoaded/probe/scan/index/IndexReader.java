package wholoaded.probe.scan.index;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import wholoaded.probe.files.Root;
import wholoaded.probe.scan.index.Reference.Kind;

/** Reads what an {@link IndexWriter} wrote. A class's code stays numbers until it is asked for. */
final class IndexReader {
  private final String[] texts;
  private final Reference[] references;
  private int[] numbers;
  private int position;

  private IndexReader(Index index) {
    texts = index.texts;
    numbers = index.references;
    List<Reference> all = new ArrayList<>();
    Kind[] kinds = Kind.values();
    while (position < numbers.length) {
      all.add(new Reference(kinds[number()], text(), text(), flag(), text()));
    }
    references = all.toArray(new Reference[0]);
    numbers = index.classes;
    position = 0;
  }

  /** The classes by name. */
  static Map<String, ClassFile> read(Index index, Root jar) {
    IndexReader in = new IndexReader(index);
    Map<String, ClassFile> files = new HashMap<>();
    Map<String, String> sources = new HashMap<>();
    while (in.position < in.numbers.length) {
      String name = in.text();
      ClassFile file =
          new ClassFile(name, sources.computeIfAbsent(in.text(), jar.location::concat));
      in.fill(file);
      files.put(name, file);
    }
    return files;
  }

  private void fill(ClassFile file) {
    file.checksum = (long) number() << 32 | Integer.toUnsignedLong(number());
    file.access = number();
    file.caughtAnywhere = number();
    file.isSealed = flag();
    file.isSound = flag();
    file.isReflective = flag();
    file.nestHost = text();
    file.abstractMethods = listOf(texts);
    file.defaultMethods = listOf(texts);
    file.finalMethods = listOf(texts);
    file.supertypes = listOf(texts);
    file.declared = listOf(texts);
    file.nestMembers = listOf(texts);
    file.memberAnnotations = listOf(texts);
    int annotations = number();
    file.annotations = annotations == 0 ? Collections.emptyMap() : new HashMap<>();
    for (int i = 0; i < annotations; i++) {
      file.annotations.put(text(), listOf(texts));
    }
    int members = number();
    file.members = new Members(members);
    for (int i = 0; i < members; i++) {
      file.members.put(text(), number());
    }
    file.references = new ArrayList<>(listOf(references)); // A scan may add to it.

    int length = number();
    int start = position;
    file.code = () -> methodsAt(start, file);
    position += length;
  }

  private synchronized Map<String, Code> methodsAt(int start, ClassFile owner) {
    position = start;
    Map<String, Code> methods = new LinkedHashMap<>();
    for (int left = number(); left > 0; left--) {
      Code code = new Code(owner, text());
      code.isReflective = flag();
      code.mayReturn = flag();
      int size = number();
      code.reserve(size);
      for (int i = 0; i < size; i++) {
        code.references.add(references[number()]);
        code.marks[i] = number();
      }
      methods.put(code.member, code);
    }
    return methods;
  }

  private int number() {
    return numbers[position++];
  }

  private boolean flag() {
    return number() != 0;
  }

  private String text() {
    int place = number();
    return place < 0 ? null : texts[place];
  }

  private <T> List<T> listOf(T[] table) {
    int size = number();
    List<T> list = size == 0 ? Collections.emptyList() : new ArrayList<>(size);
    for (int i = 0; i < size; i++) {
      list.add(table[number()]);
    }
    return list;
  }
}

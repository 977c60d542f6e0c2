package wholoaded.probe.scan.index;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import wholoaded.probe.files.Root;

/** Makes the {@link Index} of one jar, whose classes must be read with it as their pool. */
final class IndexWriter implements Pool {
  private final Root jar;
  private final Map<String, Integer> textNumbers = new HashMap<>();
  private final Map<Reference, Integer> referenceNumbers = new HashMap<>();
  private final List<String> texts = new ArrayList<>();
  private final List<Reference> references = new ArrayList<>();
  private final Numbers forReferences = new Numbers();
  private final Numbers out = new Numbers();

  IndexWriter(Root jar) {
    this.jar = jar;
  }

  @Override
  public Reference of(Reference given) {
    Integer known = referenceNumbers.get(given);
    if (known != null) {
      return references.get(known);
    }
    int owner = numberOf(given.owner);
    int member = numberOf(given.member);
    int castTo = numberOf(given.castTo);
    forReferences.number(given.kind.ordinal()).number(owner).number(member);
    forReferences.flag(given.onInterface).number(castTo);
    Reference made =
        new Reference(given.kind, textAt(owner), textAt(member), given.onInterface, textAt(castTo));
    referenceNumbers.put(made, references.size());
    references.add(made);
    return made;
  }

  void add(ClassFile file) {
    out.text(file.name).text(file.source.substring(jar.location.length()));
    out.number((int) (file.checksum >>> 32)).number((int) file.checksum);
    out.number(file.access).number(file.caughtAnywhere);
    out.flag(file.isSealed).flag(file.isSound).flag(file.isReflective).text(file.nestHost);
    out.texts(file.abstractMethods).texts(file.defaultMethods).texts(file.finalMethods);
    out.texts(file.supertypes).texts(file.declared);
    out.texts(file.nestMembers).texts(file.memberAnnotations);
    out.number(file.annotations.size());
    file.annotations.forEach((name, listed) -> out.text(name).texts(listed));
    out.number(file.members.size());
    file.members.names().forEach(member -> out.text(member).number(file.accessOf(member)));
    out.number(file.references.size());
    file.references.forEach(each -> out.number(referenceNumbers.get(each)));
    addCode(file.methods().values());
  }

  /** Its length comes first, so that a reader can pass over it. */
  private void addCode(Collection<Code> methods) {
    int start = out.number(0).count;
    out.number(methods.size());
    for (Code code : methods) {
      out.text(code.member)
          .flag(code.isReflective)
          .flag(code.mayReturn)
          .number(code.references.size());
      for (int i = 0; i < code.references.size(); i++) {
        out.number(referenceNumbers.get(code.references.get(i))).number(code.marks[i]);
      }
    }
    out.all[start - 1] = out.count - start;
  }

  Index finish() {
    return new Index(texts.toArray(new String[0]), forReferences.toArray(), out.toArray());
  }

  private int numberOf(String text) {
    if (text == null) {
      return -1;
    }
    Integer known = textNumbers.get(text);
    if (known != null) {
      return known;
    }
    textNumbers.put(text, texts.size());
    texts.add(text);
    return texts.size() - 1;
  }

  private String textAt(int number) {
    return number < 0 ? null : texts.get(number);
  }

  private final class Numbers {
    int[] all = new int[1024];
    int count;

    Numbers number(int number) {
      if (count == all.length) {
        all = Arrays.copyOf(all, count * 2);
      }
      all[count++] = number;
      return this;
    }

    Numbers flag(boolean flag) {
      return number(flag ? 1 : 0);
    }

    Numbers text(String text) {
      return number(numberOf(text));
    }

    Numbers texts(Collection<String> texts) {
      number(texts.size());
      texts.forEach(this::text);
      return this;
    }

    int[] toArray() {
      return Arrays.copyOf(all, count);
    }
  }
}

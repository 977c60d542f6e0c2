package wholoaded.probe.scan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One method's references, each with how it is used. */
final class Code {
  private static final int UNCONDITIONAL = 1 << 30;
  private static final int PLAIN = 1 << 29;
  private static final int[] NONE = {};

  final ClassFile owner;
  final String member;
  final ArrayList<Reference> references = new ArrayList<>(0);

  /** By position in {@link #references}: the two bits above, and the {@link Failures} caught. */
  int[] marks = NONE;

  /** Whether it calls one of the methods that {@link Constants} looks into. */
  boolean isReflective;

  Code(ClassFile owner, String member) {
    this.owner = owner;
    this.member = member;
  }

  /** The {@link Failures} that this method gets over if the reference at that position throws. */
  int caught(int position) {
    return marks[position] & Failures.ALL;
  }

  /** Whether no branch skips it. */
  boolean isUnconditional(int position) {
    return (marks[position] & UNCONDITIONAL) != 0;
  }

  /** Whether an instruction names it, and no handler for a linkage error is around that. */
  boolean isPlain(int position) {
    return (marks[position] & PLAIN) != 0;
  }

  /** The names that are written before that position, in a try statement that gets over a miss. */
  List<String> namesTriedBefore(int position) {
    List<String> names = new ArrayList<>();
    for (int i = position; i > 0 && (caught(i) & caught(i - 1) & Handlers.NOT_FOUND) != 0; i--) {
      if (references.get(i - 1).kind == Reference.Kind.MENTION) {
        names.add(references.get(i - 1).owner);
      }
    }
    return names;
  }

  /** Makes room for exactly that many references. */
  void reserve(int size) {
    references.trimToSize();
    references.ensureCapacity(size);
    marks = size == 0 ? NONE : Arrays.copyOf(marks, size);
  }

  void add(Reference reference, boolean isUnconditional) {
    if (references.size() == marks.length) {
      marks = Arrays.copyOf(marks, marks.length * 2 + 8);
    }
    marks[references.size()] = isUnconditional ? UNCONDITIONAL : 0;
    references.add(reference);
  }

  void setPlain(int from, int to, boolean isPlain) {
    for (int i = from; i < to; i++) {
      marks[i] = isPlain ? marks[i] | PLAIN : marks[i] & ~PLAIN;
    }
  }

  void guard(int from, int to, int failures) {
    for (int i = from; i < to; i++) {
      marks[i] |= failures;
    }
  }

  /** Adds a reference that is used at the same place as the one at that position. */
  void addBeside(int position, Reference reference) {
    add(reference, isUnconditional(position));
    guard(references.size() - 1, references.size(), caught(position));
    if (!owner.references.contains(reference)) {
      owner.references.add(reference);
    }
  }

  @Override
  public String toString() {
    return owner.name + "." + member.substring(0, member.indexOf('('));
  }
}

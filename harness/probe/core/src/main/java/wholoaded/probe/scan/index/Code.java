package wholoaded.probe.scan.index;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;

/** One method's references, each with how it is used. */
public final class Code {
  private static final int UNCONDITIONAL = 1 << 30;
  private static final int IN_A_HANDLER = 1 << 29;
  private static final int SKIPPED = 1 << 28;
  private static final int[] NONE = {};

  public final ClassFile owner;
  public final String member;
  public final ArrayList<Reference> references = new ArrayList<>(0);

  /** By position in {@link #references}: the three bits above, and the {@link Failures} caught. */
  int[] marks = NONE;

  /** Whether it calls one of the methods that {@link Constants} looks into. */
  public boolean isReflective;

  /** Whether any way through it ends without a throw or an exit. */
  public boolean mayReturn;

  /** By the position of a reference that was added beside another, the position of that one. */
  private Map<Integer, Integer> places = Collections.emptyMap();

  public Code(ClassFile owner, String member) {
    this.owner = owner;
    this.member = member;
  }

  /** The {@link Failures} that this method gets over if the reference at that position throws. */
  public int caught(int position) {
    return marks[position] & Failures.ALL;
  }

  /** Whether no branch skips it. */
  public boolean isUnconditional(int position) {
    return (marks[position] & UNCONDITIONAL) != 0;
  }

  /** Whether a run comes there only after something was thrown that need not be. */
  public boolean isInAHandler(int position) {
    return (marks[position] & IN_A_HANDLER) != 0;
  }

  /** Whether a test that the real loaders or the JDK answer leads around it. */
  public boolean isSkipped(int position) {
    return (marks[position] & SKIPPED) != 0;
  }

  /** The position of the reference that an instruction there has. */
  public int placeOf(int position) {
    return places.getOrDefault(position, position);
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

  void markHandler(int from, int to) {
    for (int i = from; i < to; i++) {
      marks[i] |= IN_A_HANDLER;
    }
  }

  /** Takes in what {@link Branches} has found. Only the {@code recovered} failures stay caught. */
  public void decide(int position, boolean isSkipped, boolean isOrdinary, int recovered) {
    marks[position] &= ~Failures.ALL | recovered;
    marks[position] &= isOrdinary ? ~IN_A_HANDLER : ~0;
    marks[position] |= isSkipped ? SKIPPED : 0;
  }

  void guard(int from, int to, int failures) {
    for (int i = from; i < to; i++) {
      marks[i] |= failures;
    }
  }

  /** Adds a reference that is used at the same place as the one at that position. */
  public void addBeside(int position, Reference reference) {
    add(reference, false);
    marks[references.size() - 1] = marks[position];
    places = new HashMap<>(places);
    places.put(references.size() - 1, position);
    if (!owner.references.contains(reference)) {
      owner.references.add(reference);
    }
  }

  @Override
  public String toString() {
    return owner.name + "." + member.substring(0, member.indexOf('('));
  }
}

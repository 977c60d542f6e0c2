package wholoaded.probe.scan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** One method's references, each with how it is used. */
final class Code {
  final ClassFile owner;
  final String member;
  final List<Reference> references = new ArrayList<>(0);

  /** By position in {@link #references}: no branch skips it. */
  final BitSet unconditional = new BitSet(0);

  /** The same: an instruction names it, and no handler for a linkage error is around that. */
  final BitSet plain = new BitSet(0);

  /** Whether it calls one of the methods that {@link Constants} looks into. */
  boolean isReflective;

  private int[] caught = {};

  Code(ClassFile owner, String member) {
    this.owner = owner;
    this.member = member;
  }

  /** The {@link Failures} that this method gets over if the reference at that position throws. */
  int caught(int position) {
    return position < caught.length ? caught[position] : 0;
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

  void guard(int from, int to, int failures) {
    if (to > caught.length) {
      caught = Arrays.copyOf(caught, to);
    }
    for (int i = from; i < to; i++) {
      caught[i] |= failures;
    }
  }

  /** Adds a reference that is used at the same place as the one at that position. */
  void addBeside(int position, Reference reference) {
    int end = references.size();
    references.add(reference);
    unconditional.set(end, unconditional.get(position));
    guard(end, end + 1, caught(position));
  }

  @Override
  public String toString() {
    return owner.name + "." + member.substring(0, member.indexOf('('));
  }
}

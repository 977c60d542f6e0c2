package wholoaded.probe.scan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** One method's references, each with how it is used. */
final class Code {
  final ClassFile owner;
  final String member;
  final List<Reference> references = new ArrayList<>(0);

  /** By position in {@link #references}: inside a try block that catches linkage errors. */
  final BitSet guarded = new BitSet(0);

  /** By position in {@link #references}: no branch skips it. */
  final BitSet unconditional = new BitSet(0);

  Code(ClassFile owner, String member) {
    this.owner = owner;
    this.member = member;
  }

  @Override
  public String toString() {
    return owner.name + "." + member.substring(0, member.indexOf('('));
  }
}

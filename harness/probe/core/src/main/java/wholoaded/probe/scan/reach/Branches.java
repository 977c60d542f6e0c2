package wholoaded.probe.scan.reach;

import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.function.IntPredicate;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import wholoaded.probe.scan.EntryPoints;
import wholoaded.probe.scan.index.ClassFile;
import wholoaded.probe.scan.index.Code;
import wholoaded.probe.scan.index.CodeReader;
import wholoaded.probe.scan.index.Failures;
import wholoaded.probe.scan.index.Reference;
import wholoaded.probe.scan.index.Reference.Kind;
import wholoaded.probe.scan.link.Bodies;
import wholoaded.probe.scan.link.View;

/** Marks the references that a method's tests skip here, and the handlers that guard nothing. */
public final class Branches {
  private final Answers answers;

  public Branches(View view, EntryPoints entries, Bodies bodies) {
    answers = new Answers(view, entries, bodies);
  }

  void decide(Code code) {
    Evaluation found = mayBeDecided(code) ? answers.evaluate(code, Collections.emptyList()) : null;
    if (found == null) {
      return;
    }
    MethodNode method = found.method;
    Set<Reference> possible = named(method, at -> found.frames.get(at) != null);
    Set<Reference> ordinary = named(method, found.ordinary::get);
    int recovered = 0;
    for (TryCatchBlockNode each : method.tryCatchBlocks) {
      String type = each.type == null ? "java.lang.Throwable" : each.type.replace('/', '.');
      recovered |= found.recoversAt(each.handler) ? Failures.caughtBy(type) : 0;
    }
    for (int i = 0; i < code.references.size(); i++) {
      Reference reference = code.references.get(code.placeOf(i));
      boolean isSkipped = !possible.contains(reference) && reference.kind != Kind.LATE_WRITE;
      code.decide(i, isSkipped, ordinary.contains(reference), recovered);
    }
  }

  /** Following a method takes a second reading, so it is kept to those that have a test. */
  private boolean mayBeDecided(Code code) {
    boolean branches = false;
    for (int i = 0; i < code.references.size(); i++) {
      if ((code.caught(i) & Failures.NO_CLASS) != 0) {
        return true;
      }
      branches |= !code.isUnconditional(i) && code.references.get(i).kind != Kind.MENTION;
    }
    return branches && (code.isReflective || code.references.stream().anyMatch(this::mayBeATest));
  }

  private boolean mayBeATest(Reference reference) {
    if (reference.kind == Kind.GET_STATIC) {
      return answers.field(reference.owner, reference.member) != null;
    }
    if (reference.kind == Kind.SPECIAL || reference.kind == Kind.VIRTUAL) {
      return answers.privateTest(reference.owner, reference.member) != null;
    }
    if (reference.kind != Kind.STATIC) {
      return reference.kind == Kind.MENTION;
    }
    return reference.owner.startsWith("java.")
        ? reference.member.startsWith("getProperty(")
            || reference.member.startsWith("getBoolean(")
            || reference.member.startsWith("version(")
        : reference.member.contains("()")
            && answers.call(reference.owner, reference.member, Collections.emptyList()) != null;
  }

  /** The references of those instructions. */
  private static Set<Reference> named(MethodNode method, IntPredicate isTaken) {
    Code part = new Code(new ClassFile("", ""), method.name + method.desc);
    CodeReader reader = new CodeReader(null, part, given -> given);
    method.instructions.resetLabels();
    int at = 0;
    for (AbstractInsnNode each : method.instructions) {
      if (isTaken.test(at++) || each.getOpcode() < 0) {
        each.accept(reader);
      }
    }
    Set<Reference> references = new HashSet<>(part.references);
    for (TryCatchBlockNode each : method.tryCatchBlocks) {
      references.add(new Reference(Kind.TYPE, String.valueOf(each.type).replace('/', '.')));
    }
    return references;
  }
}

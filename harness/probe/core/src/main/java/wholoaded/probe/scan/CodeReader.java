package wholoaded.probe.scan;

import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.H_INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.H_NEWINVOKESPECIAL;
import static org.objectweb.asm.Opcodes.H_PUTSTATIC;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import wholoaded.probe.scan.Reference.Kind;

/** Fills a {@link Code} from a method's instructions. */
final class CodeReader extends MethodVisitor {
  private static final Set<String> GUARDS =
      new HashSet<>(
          Arrays.asList(
              "java/lang/Throwable",
              "java/lang/Error",
              "java/lang/LinkageError",
              "java/lang/NoClassDefFoundError",
              "java/lang/ClassNotFoundException",
              "java/lang/IncompatibleClassChangeError",
              "java/lang/NoSuchMethodError",
              "java/lang/NoSuchFieldError",
              "java/lang/UnsupportedClassVersionError"));
  private static final Object PASSED = new Object();
  private static final Object AHEAD = new Object();

  private final Code code;
  private final UnaryOperator<Reference> intern;
  private final List<Label[]> guards = new ArrayList<>(0);
  private final List<String> caught = new ArrayList<>(0);
  private int openGuards;
  private int jumpsAhead;
  private boolean mayHaveLeft;

  /** The call whose result is on top of the stack, if the last instruction was one. */
  private Reference lastCall;

  CodeReader(Code code, UnaryOperator<Reference> intern) {
    super(ASM9);
    this.code = code;
    this.intern = intern;
  }

  @Override
  public void visitTryCatchBlock(Label start, Label end, Label handler, String type) {
    if (GUARDS.contains(type)) {
      guards.add(new Label[] {start, end});
    } else if (type != null) {
      caught.add(type);
    }
  }

  @Override
  public void visitLabel(Label label) {
    for (Label[] guard : guards) {
      openGuards += (guard[0] == label ? 1 : 0) - (guard[1] == label ? 1 : 0);
    }
    jumpsAhead -= label.info == AHEAD ? 1 : 0;
    label.info = PASSED;
  }

  @Override
  public void visitJumpInsn(int opcode, Label target) {
    if (target.info == null) {
      target.info = AHEAD;
      jumpsAhead++;
    }
  }

  @Override
  public void visitTableSwitchInsn(int min, int max, Label otherwise, Label... targets) {
    visitLookupSwitchInsn(otherwise, null, targets);
  }

  @Override
  public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] targets) {
    visitJumpInsn(0, otherwise);
    for (Label target : targets) {
      visitJumpInsn(0, target);
    }
  }

  @Override
  public void visitInsn(int opcode) {
    // A throw that a branch skips checks an argument; the method's real work still follows.
    mayHaveLeft |= opcode >= IRETURN && opcode <= RETURN || opcode == ATHROW && jumpsAhead == 0;
    lastCall = null;
  }

  @Override
  public void visitVarInsn(int opcode, int variable) {
    lastCall = null;
  }

  @Override
  public void visitTypeInsn(int opcode, String type) {
    if (opcode == CHECKCAST && lastCall != null && !type.startsWith("[")) {
      add(
          new Reference(
              lastCall.kind,
              lastCall.owner,
              lastCall.member,
              lastCall.onInterface,
              type.replace('/', '.')),
          true);
    }
    // A cast or an instanceof resolves its class only for a value that is not null.
    use(opcode == NEW ? Kind.NEW : Kind.TYPE, type, opcode == NEW);
  }

  @Override
  public void visitMultiANewArrayInsn(String descriptor, int dimensions) {
    use(Kind.TYPE, descriptor, true);
  }

  @Override
  public void visitLdcInsn(Object value) {
    if (value instanceof Type && ((Type) value).getSort() != Type.METHOD) {
      use(Kind.LITERAL, ((Type) value).getInternalName(), true);
    }
  }

  @Override
  public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
    boolean isStatic = opcode == GETSTATIC || opcode == PUTSTATIC;
    use(isStatic ? Kind.STATIC_FIELD : Kind.FIELD, owner, name + ":" + descriptor, false, true);
  }

  @Override
  public void visitMethodInsn(
      int opcode, String owner, String name, String descriptor, boolean onInterface) {
    Kind kind =
        opcode == INVOKESTATIC
            ? Kind.STATIC
            : opcode == INVOKESPECIAL ? Kind.SPECIAL : Kind.VIRTUAL;
    Reference call = use(kind, owner, name + descriptor, onInterface, true);
    lastCall = call != null && call.member != null && !owner.startsWith("java/") ? call : null;
  }

  /** A lambda's body may run later, or never. */
  @Override
  public void visitInvokeDynamicInsn(
      String name, String descriptor, Handle bootstrap, Object... arguments) {
    Descriptors.classesOf(descriptor).forEach(type -> use(Kind.TYPE, type, true));
    for (Object argument : arguments) {
      if (argument instanceof Handle && ((Handle) argument).getTag() > H_PUTSTATIC) {
        Handle handle = (Handle) argument;
        int tag = handle.getTag();
        if (tag == H_NEWINVOKESPECIAL) {
          use(Kind.NEW, handle.getOwner(), false);
        }
        boolean special = tag == H_NEWINVOKESPECIAL || tag == H_INVOKESPECIAL;
        Kind kind = tag == H_INVOKESTATIC ? Kind.STATIC : special ? Kind.SPECIAL : Kind.VIRTUAL;
        use(
            kind,
            handle.getOwner(),
            handle.getName() + handle.getDesc(),
            handle.isInterface(),
            false);
      }
    }
  }

  @Override
  public void visitEnd() {
    caught.forEach(type -> use(Kind.TYPE, type, false));
  }

  private void use(Kind kind, String type, boolean certain) {
    use(kind, type, null, false, certain);
  }

  private Reference use(
      Kind kind, String owner, String member, boolean onInterface, boolean certain) {
    lastCall = null;
    if (!owner.startsWith("[")) {
      return add(new Reference(kind, owner.replace('/', '.'), member, onInterface, null), certain);
    }
    List<String> element = Descriptors.classesOf(owner);
    return element.isEmpty()
        ? null
        : add(new Reference(Kind.TYPE, element.get(0), null, false, null), certain);
  }

  private Reference add(Reference reference, boolean certain) {
    code.guarded.set(code.references.size(), openGuards > 0);
    code.unconditional.set(code.references.size(), certain && jumpsAhead == 0 && !mayHaveLeft);
    code.references.add(intern.apply(reference));
    return reference;
  }
}

package wholoaded.probe.scan;

import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.H_NEWINVOKESPECIAL;
import static org.objectweb.asm.Opcodes.H_PUTSTATIC;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.RETURN;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import wholoaded.probe.scan.Reference.Kind;

/** Fills a {@link Code} from a method's instructions. */
final class CodeReader extends MethodVisitor {
  private final Code code;
  private final UnaryOperator<Reference> intern;
  private final Flow flow = new Flow();
  private final List<Handler> handlers = new ArrayList<>(0);

  /** The call whose result is on top of the stack, if the last instruction was one. */
  private Reference lastCall;

  CodeReader(Code code, UnaryOperator<Reference> intern) {
    super(ASM9);
    this.code = code;
    this.intern = intern;
  }

  @Override
  public AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
    code.owner.addMemberAnnotation(descriptor);
    return null;
  }

  @Override
  public void visitTryCatchBlock(Label start, Label end, Label target, String type) {
    if (type != null) {
      handlers.add(new Handler(start, end, target, type.replace('/', '.')));
    }
  }

  @Override
  public void visitLabel(Label label) {
    flow.arriveAt(label, code.references.size());
  }

  @Override
  public void visitJumpInsn(int opcode, Label target) {
    flow.mayJumpTo(target);
    if (opcode == GOTO) {
      flow.doesNotGoOn();
    }
  }

  @Override
  public void visitTableSwitchInsn(int min, int max, Label otherwise, Label... targets) {
    visitLookupSwitchInsn(otherwise, null, targets);
  }

  @Override
  public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] targets) {
    flow.mayJumpTo(otherwise);
    for (Label target : targets) {
      flow.mayJumpTo(target);
    }
    flow.doesNotGoOn();
  }

  @Override
  public void visitInsn(int opcode) {
    if (opcode >= IRETURN && opcode <= RETURN) {
      flow.returns();
    } else if (opcode == ATHROW) {
      flow.throwsSomething();
    }
    lastCall = null;
  }

  @Override
  public void visitVarInsn(int opcode, int variable) {
    lastCall = null;
  }

  @Override
  public void visitTypeInsn(int opcode, String type) {
    if (opcode == CHECKCAST && lastCall != null && !type.startsWith("[")) {
      add(lastCall.withResultCastTo(type.replace('/', '.')), true);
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
    constant(value, true);
    lastCall = null;
  }

  @Override
  public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
    use(Kind.ofInstruction(opcode), owner, name + ":" + descriptor, false, true);
  }

  @Override
  public void visitMethodInsn(
      int opcode, String owner, String name, String descriptor, boolean onInterface) {
    Reference call = use(Kind.ofInstruction(opcode), owner, name + descriptor, onInterface, true);
    lastCall = call != null && call.member != null && !owner.startsWith("java/") ? call : null;
    code.isReflective |= Constants.looksInto(owner, name);
  }

  /** The handles among the arguments are resolved here, but what they stand for may never run. */
  @Override
  public void visitInvokeDynamicInsn(
      String name, String descriptor, Handle bootstrap, Object... arguments) {
    Descriptors.classesOf(descriptor).forEach(type -> use(Kind.TYPE, type, true));
    constant(bootstrap, true);
    for (Object argument : arguments) {
      constant(argument, false);
    }
    if (bootstrap.getOwner().equals("java/lang/invoke/LambdaMetafactory")) {
      String implemented = Type.getReturnType(descriptor).getInternalName();
      if (!implemented.startsWith("java/")) {
        use(Kind.LAMBDA, implemented, name + ((Type) arguments[0]).getDescriptor(), true, false);
      }
    }
  }

  @Override
  public void visitEnd() {
    for (Handler handler : handlers) {
      int caught = Failures.caughtBy(handler.type);
      // One that catches anything only to throw again, as try-with-resources does, guards nothing.
      if (caught != 0 && (Failures.isDeliberate(handler.type) || flow.recoversAt(handler.target))) {
        code.guard(flow.position(handler.start), flow.position(handler.end), caught);
        code.owner.caughtAnywhere |= caught;
      }
    }
    for (Handler handler : handlers) {
      if (!handler.type.startsWith("java.lang.")) {
        use(Kind.TYPE, handler.type, false);
      }
    }
  }

  private void constant(Object value, boolean certain) {
    if (value instanceof String) {
      if (Descriptors.looksLikeAClass((String) value)) {
        add(new Reference(Kind.MENTION, (String) value), false);
      }
    } else if (value instanceof Type && ((Type) value).getSort() == Type.METHOD) {
      Descriptors.classesOf(((Type) value).getDescriptor())
          .forEach(type -> use(Kind.TYPE, type, certain));
    } else if (value instanceof Type) {
      use(Kind.LITERAL, ((Type) value).getInternalName(), certain);
    } else if (value instanceof Handle) {
      handle((Handle) value, certain);
    } else if (value instanceof ConstantDynamic) {
      ConstantDynamic dynamic = (ConstantDynamic) value;
      Descriptors.classesOf(dynamic.getDescriptor()).forEach(type -> use(Kind.TYPE, type, certain));
      handle(dynamic.getBootstrapMethod(), certain);
      for (int i = 0; i < dynamic.getBootstrapMethodArgumentCount(); i++) {
        constant(dynamic.getBootstrapMethodArgument(i), certain);
      }
    }
  }

  private void handle(Handle handle, boolean certain) {
    if (handle.getTag() == H_NEWINVOKESPECIAL) {
      use(Kind.NEW, handle.getOwner(), certain);
    }
    String separator = handle.getTag() <= H_PUTSTATIC ? ":" : "";
    String member = handle.getName() + separator + handle.getDesc();
    use(Kind.ofHandle(handle.getTag()), handle.getOwner(), member, handle.isInterface(), certain);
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
    return element.isEmpty() ? null : add(new Reference(Kind.TYPE, element.get(0)), certain);
  }

  private Reference add(Reference reference, boolean certain) {
    code.unconditional.set(code.references.size(), certain && flow.isUnconditional());
    code.references.add(intern.apply(reference));
    return reference;
  }

  private static final class Handler {
    final Label start;
    final Label end;
    final Label target;
    final String type;

    Handler(Label start, Label end, Label target, String type) {
      this.start = start;
      this.end = end;
      this.target = target;
      this.type = type;
    }
  }
}

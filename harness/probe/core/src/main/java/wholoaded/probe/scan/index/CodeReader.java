package wholoaded.probe.scan.index;

import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.H_NEWINVOKESPECIAL;
import static org.objectweb.asm.Opcodes.H_PUTSTATIC;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.RET;
import static org.objectweb.asm.Opcodes.RETURN;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import wholoaded.probe.scan.index.Reference.Kind;

/** Fills a {@link Code} from a method's instructions. */
public final class CodeReader extends MethodVisitor {
  private final ClassFileReader around;
  private final Code code;
  private final Pool pool;
  private final Flow flow = new Flow();
  private final Handlers handlers = new Handlers(flow);
  private final List<String> caughtTypes = new ArrayList<>(0);

  /** The call whose result is on top of the stack, if that is the only way here. */
  private Reference lastCall;

  private boolean hasExited;

  /** {@code around} is null for a part of a method, of which only the references count. */
  public CodeReader(ClassFileReader around, Code code, Pool pool) {
    super(ASM9);
    this.around = around;
    this.code = code;
    this.pool = pool;
  }

  @Override
  public AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
    around.addMemberAnnotation(descriptor);
    return null;
  }

  @Override
  public void visitTryCatchBlock(Label start, Label end, Label target, String type) {
    String name = type == null ? "java.lang.Throwable" : type.replace('/', '.');
    handlers.add(start, end, target, name);
    if (!name.startsWith("java.lang.")) {
      caughtTypes.add(name);
    }
  }

  @Override
  public void visitLabel(Label label) {
    flow.arriveAt(label, code.references.size());
    lastCall = null;
  }

  @Override
  public void visitJumpInsn(int opcode, Label target) {
    flow.mayJumpTo(target);
    if (opcode == GOTO) {
      flow.doesNotGoOn();
    }
    lastCall = null;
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
      code.mayReturn |= !hasExited;
      flow.returns();
    } else if (opcode == ATHROW) {
      flow.doesNotGoOn();
    }
    lastCall = null;
  }

  @Override
  public void visitVarInsn(int opcode, int variable) {
    if (opcode == RET) {
      flow.doesNotGoOn();
    }
    lastCall = null;
  }

  @Override
  public void visitTypeInsn(int opcode, String type) {
    if (opcode == CHECKCAST && lastCall != null && !type.startsWith("[")) {
      add(lastCall.withResultCastTo(type.replace('/', '.')), true);
    }
    // A cast or an instanceof resolves its class only for a value that is not null.
    use(opcode == NEW ? Kind.NEW : Kind.TYPE, type, opcode == NEW || opcode == ANEWARRAY);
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
    Kind kind = Kind.ofInstruction(opcode);
    String field = Descriptors.field(name, descriptor);
    Reference reference = new Reference(kind, owner.replace('/', '.'), field, false, null);
    // Code is full of its own class's fields, and only a static one leads on to other code.
    if (reference.isStatic() || around == null || !around.isSettled(reference)) {
      add(reference, true);
    }
    lastCall = null;
    if (isLateWrite(kind, field)) {
      use(Kind.LATE_WRITE, owner, field, false, true);
    }
  }

  @Override
  public void visitMethodInsn(
      int opcode, String owner, String name, String descriptor, boolean onInterface) {
    String member = Descriptors.method(name, descriptor);
    Reference call = use(Kind.ofInstruction(opcode), owner, member, onInterface, true);
    boolean givesObject = descriptor.endsWith(";") && !owner.startsWith("[");
    lastCall = givesObject && !owner.startsWith("java/") ? call : null;
    if (owner.equals("java/lang/invoke/MethodHandle") && name.startsWith("invoke")) {
      resolve(descriptor, true);
    }
    hasExited |= flow.isUnconditional() && JdkCalls.exits(owner, name);
    code.isReflective |= Constants.looksInto(owner, name);
  }

  @Override
  public void visitInvokeDynamicInsn(
      String name, String descriptor, Handle bootstrap, Object... arguments) {
    dynamic(descriptor, bootstrap, arguments, true);
    if (bootstrap.getOwner().equals("java/lang/invoke/LambdaMetafactory")) {
      String implemented = Type.getReturnType(descriptor).getInternalName();
      // Any types after the third argument are further interfaces or methods of the lambda.
      boolean isPlain = Arrays.stream(arguments).skip(3).noneMatch(Type.class::isInstance);
      if (isPlain && !implemented.startsWith("java/")) {
        use(Kind.LAMBDA, implemented, name + ((Type) arguments[0]).getDescriptor(), true, false);
      }
    }
  }

  @Override
  public void visitEnd() {
    handlers.guard(code);
    flow.markHandlers(code);
    code.mayReturn |= code.references.isEmpty(); // It is abstract or native.
    caughtTypes.forEach(type -> use(Kind.TYPE, type, false));
    code.reserve(code.references.size());
  }

  /** The handles among the arguments are resolved here, but what they stand for may never run. */
  private void dynamic(String descriptor, Handle bootstrap, Object[] arguments, boolean certain) {
    resolve(descriptor, certain);
    handle(bootstrap, certain);
    for (Object argument : arguments) {
      constant(argument, false);
    }
  }

  private void constant(Object value, boolean certain) {
    if (value instanceof String) {
      if (Descriptors.looksLikeAClass((String) value)) {
        add(new Reference(Kind.MENTION, (String) value), false);
      }
    } else if (value instanceof Type && ((Type) value).getSort() == Type.METHOD) {
      resolve(((Type) value).getDescriptor(), certain);
    } else if (value instanceof Type) {
      use(Kind.LITERAL, ((Type) value).getInternalName(), certain);
    } else if (value instanceof Handle) {
      handle((Handle) value, certain);
      resolve(((Handle) value).getDesc(), certain);
    } else if (value instanceof ConstantDynamic) {
      ConstantDynamic dynamic = (ConstantDynamic) value;
      Object[] arguments = new Object[dynamic.getBootstrapMethodArgumentCount()];
      Arrays.setAll(arguments, dynamic::getBootstrapMethodArgument);
      dynamic(dynamic.getDescriptor(), dynamic.getBootstrapMethod(), arguments, certain);
    }
  }

  /** Unlike a plain call, a handle or a call site needs every class in its descriptor. */
  private void resolve(String descriptor, boolean certain) {
    for (String type : Descriptors.classesOf(descriptor)) {
      // These are the most frequent by far, and no JDK lacks them.
      if (!type.equals("java.lang.Object") && !type.equals("java.lang.String")) {
        use(Kind.TYPE, type, certain);
      }
    }
  }

  private void handle(Handle handle, boolean certain) {
    if (handle.getTag() == H_NEWINVOKESPECIAL) {
      use(Kind.NEW, handle.getOwner(), certain);
    }
    String separator = handle.getTag() <= H_PUTSTATIC ? ":" : "";
    String member = handle.getName() + separator + handle.getDesc();
    Kind kind = Kind.ofHandle(handle.getTag());
    use(kind, handle.getOwner(), member, handle.isInterface(), certain);
    if (isLateWrite(kind, member)) {
      use(Kind.LATE_WRITE, handle.getOwner(), member, false, certain);
    }
  }

  private boolean isLateWrite(Kind kind, String field) {
    return (kind == Kind.PUT_FIELD && !code.member.startsWith("<init>(")
            || kind == Kind.PUT_STATIC && !code.member.startsWith("<clinit>("))
        && around != null
        && around.isFixed(field);
  }

  private Reference use(Kind kind, String type, boolean certain) {
    return use(kind, type, null, false, certain);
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
    code.add(pool.of(reference), certain && flow.isUnconditional());
    return reference;
  }
}

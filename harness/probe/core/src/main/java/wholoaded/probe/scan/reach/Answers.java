package wholoaded.probe.scan.reach;

import static wholoaded.probe.scan.reach.Evaluation.MAY_THROW;
import static wholoaded.probe.scan.reach.Evaluation.NEVER_RETURNS;
import static wholoaded.probe.scan.reach.Evaluation.SUCCEEDS;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;
import wholoaded.probe.inspect.Thrown;
import wholoaded.probe.scan.EntryPoints;
import wholoaded.probe.scan.index.ClassFile;
import wholoaded.probe.scan.index.Code;
import wholoaded.probe.scan.index.Constants;
import wholoaded.probe.scan.index.Descriptors;
import wholoaded.probe.scan.index.Failures;
import wholoaded.probe.scan.index.JdkCalls;
import wholoaded.probe.scan.index.Reference.Kind;
import wholoaded.probe.scan.link.Bodies;
import wholoaded.probe.scan.link.Fault;
import wholoaded.probe.scan.link.JavaType;
import wholoaded.probe.scan.link.View;

/**
 * What the real loaders and the real JDK answer to a method's tests, and what the static fields and
 * methods that keep such an answer give. None of the unit's code is run for that.
 */
final class Answers extends Constants {
  private static final int NOT_FOUND = Failures.of(ClassNotFoundException.class.getName());
  private static final int NO_METHOD = Failures.of(NoSuchMethodException.class.getName());
  private static final int NO_FIELD = Failures.of(NoSuchFieldException.class.getName());

  /** How many methods deep a test may be wrapped. */
  private static final int DEEPEST = 6;

  private final View view;
  private final EntryPoints entries;
  private final Bodies bodies;

  /** By class, and then by field. And by method and arguments. Null is an unknown value. */
  private final Map<ClassFile, Map<String, BasicValue>> fields = new HashMap<>();

  private final Map<List<Object>, Constant> results = new HashMap<>();

  /** The methods that are being followed, the innermost last. */
  private final List<Code> open = new ArrayList<>();

  Answers(View view, EntryPoints entries, Bodies bodies) {
    this.view = view;
    this.entries = entries;
    this.bodies = bodies;
  }

  /** Null if it cannot be followed. The JVM's verifier is the judge of malformed code. */
  Evaluation evaluate(Code code, List<? extends BasicValue> arguments) {
    MethodNode method = open.size() < DEEPEST && !open.contains(code) ? bodies.of(code) : null;
    return method == null ? null : evaluate(code, method, arguments);
  }

  private Evaluation evaluate(Code code, MethodNode method, List<? extends BasicValue> arguments) {
    open.add(code);
    try {
      return new Evaluation(method, arguments, this);
    } catch (AnalyzerException | RuntimeException e) {
      return null;
    } finally {
      open.remove(open.size() - 1);
    }
  }

  /** One of the outcomes that {@link Evaluation} names. */
  int outcomeOf(AbstractInsnNode instruction, Frame<BasicValue> frame) {
    String needed = classNeededBy(instruction);
    if (needed != null && view.type(needed) == null) {
      return Fault.ofClass(needed, (Throwable) view.ask(needed)).failure;
    }
    if (!(instruction instanceof MethodInsnNode)) {
      return instruction.getOpcode() == ATHROW ? MAY_THROW : SUCCEEDS;
    }
    MethodInsnNode call = (MethodInsnNode) instruction;
    List<BasicValue> values = Evaluation.argumentsOf(call, frame);
    String sought = classSought(call, values);
    if (sought != null) {
      Object outcome = view.ask(sought);
      return outcome instanceof Throwable ? failureOfLookup(sought, (Throwable) outcome) : SUCCEEDS;
    }
    Constant member = memberSought(call, values);
    if (member != null && Boolean.FALSE.equals(has(member))) {
      return member.value.toString().endsWith("(") ? NO_METHOD : NO_FIELD;
    }
    if (JdkCalls.exits(call.owner, call.name) || neverReturns(call)) {
      return NEVER_RETURNS;
    }
    return resultOf(call, values) == null || member != null ? MAY_THROW : SUCCEEDS;
  }

  @Override
  public BasicValue newOperation(AbstractInsnNode instruction) throws AnalyzerException {
    Constant known = null;
    if (instruction.getOpcode() == GETSTATIC) {
      FieldInsnNode field = (FieldInsnNode) instruction;
      known = field(field.owner.replace('/', '.'), Descriptors.field(field.name, field.desc));
    }
    return known != null ? known : super.newOperation(instruction);
  }

  @Override
  public BasicValue unaryOperation(AbstractInsnNode instruction, BasicValue value)
      throws AnalyzerException {
    boolean isKept = instruction.getOpcode() == CHECKCAST && value instanceof Constant;
    return isKept ? value : super.unaryOperation(instruction, value);
  }

  @Override
  public BasicValue binaryOperation(AbstractInsnNode instruction, BasicValue one, BasicValue other)
      throws AnalyzerException {
    Constant known = JdkCalls.operation(instruction.getOpcode(), one, other);
    return known != null ? known : super.binaryOperation(instruction, one, other);
  }

  @Override
  public Constant resultOf(MethodInsnNode call, List<? extends BasicValue> values) {
    Constant known = super.resultOf(call, values);
    if (known != null) {
      return known;
    }
    if (call.owner.startsWith("java/")) {
      // The application's own settings are there to be set. A library's stay as they are.
      return JdkCalls.resultOf(call, values, !entries.isOwn(open.get(open.size() - 1).owner));
    }
    String owner = call.owner.replace('/', '.');
    if (call.getOpcode() != INVOKESTATIC) {
      return privateTest(owner, call.name + call.desc);
    }
    boolean isGivenAText = values.stream().anyMatch(each -> valueOf(String.class, each) != null);
    return isGivenAText || values.isEmpty() ? call(owner, call.name + call.desc, values) : null;
  }

  /** What a private method without parameters says, whatever its instance holds, or null. */
  Constant privateTest(String owner, String member) {
    ClassFile file = member.endsWith("()Z") ? view.own.get(owner) : null;
    return file != null && Modifier.isPrivate(file.accessOf(member))
        ? call(owner, member, Collections.emptyList())
        : null;
  }

  /** What a method returns for these arguments, or null. */
  Constant call(String owner, String member, List<? extends BasicValue> values) {
    Code code =
        mayBeAnAnswer(member.substring(member.indexOf(')') + 1)) ? code(owner, member) : null;
    if (code == null) {
      return null;
    }
    List<Object> key = Arrays.asList(code, values);
    if (!results.containsKey(key)) {
      Evaluation found = evaluate(code, values);
      results.put(
          key, found != null && found.result instanceof Constant ? (Constant) found.result : null);
    }
    return results.get(key);
  }

  /** The value of a static field that only its class's initializer writes, or null. */
  Constant field(String owner, String member) {
    ClassFile file = view.own.get(owner);
    int flags = file == null ? 0 : file.accessOf(member);
    boolean isOwnAffair = Modifier.isFinal(flags) || Modifier.isPrivate(flags);
    if (!isOwnAffair || !mayBeAnAnswer(member.substring(member.lastIndexOf(':') + 1))) {
      return null;
    }
    if (!fields.containsKey(file)) {
      initialize(file);
    }
    BasicValue value = fields.get(file).get(member);
    return value instanceof Constant ? (Constant) value : null;
  }

  /** A test's answer is kept as a flag, a version, or the class or the member that was found. */
  private static boolean mayBeAnAnswer(String type) {
    return type.equals("Z")
        || type.equals("I")
        || type.equals("F")
        || type.equals("Ljava/lang/String;")
        || type.equals("Ljava/lang/Class;")
        || type.equals("Ljava/lang/invoke/MethodHandle;")
        || type.startsWith("Ljava/lang/reflect/");
  }

  /** The second round knows the fields that the first has found, which others are made from. */
  private void initialize(ClassFile file) {
    fields.put(file, Collections.emptyMap());
    Code initializer = file.methods().get("<clinit>()V");
    if (initializer == null || open.size() >= DEEPEST || open.contains(initializer)) {
      return;
    }
    ClassNode node = bodies.of(file, member -> writesAStatic(file.methods().get(member)));
    for (MethodNode method : node.methods) {
      for (int round = 0; round < 2 && method.name.equals("<clinit>"); round++) {
        Evaluation found = evaluate(initializer, method, Collections.emptyList());
        if (found != null) {
          fields.put(file, stores(file, node, found));
        }
      }
    }
  }

  private static boolean writesAStatic(Code code) {
    return code.member.equals("<clinit>()V")
        || code.references.stream().anyMatch(each -> each.kind == Kind.PUT_STATIC);
  }

  private Map<String, BasicValue> stores(ClassFile file, ClassNode node, Evaluation found) {
    MethodNode initializer = found.method;
    Map<String, BasicValue> stored = new HashMap<>();
    for (FieldNode field : node.fields) {
      if (Modifier.isStatic(field.access) && !Modifier.isFinal(field.access)) {
        stored.put(
            Descriptors.field(field.name, field.desc), field.desc.length() == 1 ? of(0) : NULL);
      }
    }
    for (MethodNode method : node.methods) {
      int at = 0;
      for (AbstractInsnNode each : method.instructions) {
        Frame<BasicValue> frame = method == initializer ? found.frames.get(at++) : null;
        if (each.getOpcode() == PUTSTATIC && (frame != null || method != initializer)) {
          FieldInsnNode field = (FieldInsnNode) each;
          BasicValue value =
              frame == null
                  ? BasicValue.UNINITIALIZED_VALUE
                  : frame.getStack(frame.getStackSize() - 1);
          stored.merge(Descriptors.field(field.name, field.desc), value, this::merge);
        }
      }
    }
    if (!file.nestMembers.isEmpty() || !file.nestHost.equals(file.name)) { // These may write too.
      stored.keySet().removeIf(member -> !Modifier.isFinal(file.accessOf(member)));
    }
    return stored;
  }

  /** A loader's own exception, unless the class is there and lacks what it needs. */
  private static int failureOfLookup(String name, Throwable thrown) {
    return thrown instanceof ClassNotFoundException
        ? NOT_FOUND
        : Fault.ofName(name, thrown).failure;
  }

  /** Null if its class does not load. */
  private Boolean has(Constant member) {
    JavaType type = view.type(member.name);
    Object found = Thrown.attempt(() -> view.hasMemberNamed(type, (String) member.value));
    return found instanceof Boolean ? (Boolean) found : null;
  }

  private boolean neverReturns(MethodInsnNode call) {
    boolean isFixed = call.getOpcode() == INVOKESTATIC || call.getOpcode() == INVOKESPECIAL;
    Code code = code(call.owner.replace('/', '.'), call.name + call.desc);
    return code != null
        && !code.mayReturn
        && (isFixed || !code.owner.overridable().contains(code.member));
  }

  private Code code(String owner, String member) {
    ClassFile file = view.own.get(owner);
    return file == null ? null : file.methods().get(member);
  }

  /** The class without which the instruction fails, or null. */
  private static String classNeededBy(AbstractInsnNode instruction) {
    Object loaded = instruction instanceof LdcInsnNode ? ((LdcInsnNode) instruction).cst : null;
    String path = null;
    if (loaded instanceof Type && ((Type) loaded).getSort() == Type.OBJECT) {
      path = ((Type) loaded).getInternalName();
    } else if (instruction.getOpcode() == NEW) {
      path = ((TypeInsnNode) instruction).desc;
    } else if (instruction.getOpcode() == GETSTATIC) {
      path = ((FieldInsnNode) instruction).owner;
    } else if (instruction.getOpcode() == INVOKESTATIC) {
      path = ((MethodInsnNode) instruction).owner;
    }
    return path == null ? null : path.replace('/', '.');
  }
}

package wholoaded.probe.scan.index;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;

/** Follows numbers, texts, classes and what reflection makes of them through one method. */
public class Constants extends BasicInterpreter {
  public enum Sort {
    NULL,
    /** An int, a boolean, a text or another immutable value of the JDK's. */
    VALUE,
    CLASS,
    /** A Field, a Method, a Constructor or a MethodHandle. */
    MEMBER,
    SERVICE_LOADER,
    /** A class loader that gives what the code's own would. */
    OWN_LOADER,
    /** An object that this method has made. */
    INSTANCE
  }

  /** {@code name} is the class concerned. A member reads like {@code run(} or {@code size:}. */
  public static final class Constant extends BasicValue {
    final Sort sort;
    public final String name;
    public final Object value;

    public Constant(Sort sort, String name, Object value) {
      // A type of its own, since any other value would take it for its equal.
      super(Type.getObjectType("constant"));
      this.sort = sort;
      this.name = name;
      this.value = value;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Constant && parts().equals(((Constant) other).parts());
    }

    @Override
    public int hashCode() {
      return parts().hashCode();
    }

    private List<Object> parts() {
      return Arrays.asList(sort, name, value);
    }
  }

  public static final Constant NULL = new Constant(Sort.NULL, null, null);
  private static final Constant OWN_LOADER = new Constant(Sort.OWN_LOADER, null, null);

  public Constants() {
    super(Opcodes.ASM9);
  }

  /** Whether a call of this method can fail for the constant that it is given. */
  public static boolean looksInto(String owner, String method) {
    switch (method) {
      case "forName":
        return owner.equals("java/lang/Class");
      case "loadClass":
        return owner.equals("java/lang/ClassLoader");
      case "load":
        return owner.equals("java/util/ServiceLoader");
      case "setAccessible":
        return owner.startsWith("java/lang/reflect/");
      default:
        return endOfMember(owner, method) != null;
    }
  }

  /** For a method that finds a member by its name: what follows that name in a descriptor. */
  private static String endOfMember(String owner, String method) {
    if (owner.equals("java/lang/Class") && method.startsWith("get")) {
      return method.endsWith("Method") && !method.contains("Enclosing")
          ? "("
          : method.endsWith("Field") ? ":" : null;
    }
    boolean isLookup = owner.equals("java/lang/invoke/MethodHandles$Lookup");
    return isLookup && (method.equals("findStatic") || method.equals("findVirtual")) ? "(" : null;
  }

  public static Constant of(Object value) {
    Object plain = value instanceof Boolean ? (Object) ((Boolean) value ? 1 : 0) : value;
    return value == null ? NULL : new Constant(Sort.VALUE, null, plain);
  }

  /** The value if it is a constant of this sort, else null. */
  public static Constant as(Sort sort, BasicValue value) {
    return value instanceof Constant && ((Constant) value).sort == sort ? (Constant) value : null;
  }

  /** The text or the number that it is known to be, else null. */
  public static <T> T valueOf(Class<T> type, BasicValue value) {
    Constant known = as(Sort.VALUE, value);
    return known != null && type.isInstance(known.value) ? type.cast(known.value) : null;
  }

  /** The name for which the call asks a loader, if that is known. It may be any loader. */
  public static String classSought(MethodInsnNode call, List<? extends BasicValue> values) {
    boolean isLookup = call.name.equals("forName") || call.name.equals("loadClass");
    if (isLookup && call.desc.endsWith(")Ljava/lang/Class;")) {
      for (BasicValue each : values) {
        String name = valueOf(String.class, each);
        if (name != null) {
          return name.contains("[") ? null : name; // An array has no class file.
        }
      }
    }
    return null;
  }

  /** The member that the call looks for, if its class and its name are known. */
  public static Constant memberSought(MethodInsnNode call, List<? extends BasicValue> values) {
    String end = endOfMember(call.owner, call.name);
    int first = call.owner.equals("java/lang/Class") ? 0 : 1;
    if (end == null || values.size() < first + 2) {
      return null;
    }
    Constant type = as(Sort.CLASS, values.get(first));
    String name = valueOf(String.class, values.get(first + 1));
    return type == null || name == null ? null : new Constant(Sort.MEMBER, type.name, name + end);
  }

  @Override
  public BasicValue newOperation(AbstractInsnNode instruction) throws AnalyzerException {
    int opcode = instruction.getOpcode();
    Object loaded = instruction instanceof LdcInsnNode ? ((LdcInsnNode) instruction).cst : null;
    if (loaded instanceof String || loaded instanceof Integer || loaded instanceof Float) {
      return of(loaded);
    }
    if (loaded instanceof Type && ((Type) loaded).getSort() == Type.OBJECT) {
      return new Constant(Sort.CLASS, ((Type) loaded).getClassName(), null);
    }
    if (opcode >= ICONST_M1 && opcode <= ICONST_5) {
      return of(opcode - ICONST_0);
    }
    if (opcode == BIPUSH || opcode == SIPUSH) {
      return of(((IntInsnNode) instruction).operand);
    }
    if (opcode == NEW) {
      return new Constant(Sort.INSTANCE, ((TypeInsnNode) instruction).desc.replace('/', '.'), null);
    }
    return opcode == ACONST_NULL ? NULL : super.newOperation(instruction);
  }

  @Override
  public BasicValue naryOperation(AbstractInsnNode instruction, List<? extends BasicValue> values)
      throws AnalyzerException {
    Constant result =
        instruction instanceof MethodInsnNode
            ? resultOf((MethodInsnNode) instruction, values)
            : null;
    return result != null ? result : super.naryOperation(instruction, values);
  }

  /** Null if it is not known. */
  public Constant resultOf(MethodInsnNode call, List<? extends BasicValue> values) {
    String sought = classSought(call, values);
    if (sought != null) {
      return new Constant(Sort.CLASS, sought, null);
    }
    Constant type = values.isEmpty() ? null : as(Sort.CLASS, values.get(0));
    boolean isOfAJar = type != null && !type.name.startsWith("java.");
    if (call.name.equals("getContextClassLoader")
        || isOfAJar && call.name.equals("getClassLoader")) {
      return OWN_LOADER;
    }
    if (type != null && call.owner.equals("java/util/ServiceLoader") && call.name.equals("load")) {
      return new Constant(Sort.SERVICE_LOADER, type.name, null);
    }
    if (type != null && call.name.equals("getDeclaredConstructor")) {
      return new Constant(Sort.MEMBER, type.name, "<init>(");
    }
    return memberSought(call, values);
  }

  @Override
  public BasicValue merge(BasicValue one, BasicValue other) {
    if (Objects.equals(one, other)) {
      return one;
    }
    // Nothing here checks types, so any value of the right size will do.
    return one.getSize() == other.getSize() && one.getSize() == 2
        ? BasicValue.LONG_VALUE
        : BasicValue.UNINITIALIZED_VALUE;
  }
}

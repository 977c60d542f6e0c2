package wholoaded.probe.scan;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;

/** Follows texts, classes and what reflection makes of them through one method's variables. */
final class Constants extends BasicInterpreter {
  enum Sort {
    TEXT,
    CLASS,
    /** A Field, a Method or a Constructor. */
    MEMBER,
    SERVICE_LOADER,
    /** An object that this method has made. */
    INSTANCE
  }

  /** {@code name} is the text, or the class concerned. */
  static final class Constant extends BasicValue {
    final Sort sort;
    final String name;
    final String member;

    Constant(Sort sort, String name, String member) {
      // A type of its own, since any other reference would take it for its equal.
      super(Type.getObjectType("constant"));
      this.sort = sort;
      this.name = name;
      this.member = member;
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
      return Arrays.asList(sort, name, member);
    }
  }

  Constants() {
    super(Opcodes.ASM9);
  }

  /** Whether a call of this method can fail for the constant that it is given. */
  static boolean looksInto(String owner, String method) {
    switch (method) {
      case "forName":
        return owner.equals("java/lang/Class");
      case "load":
        return owner.equals("java/util/ServiceLoader");
      case "setAccessible":
        return owner.startsWith("java/lang/reflect/");
      default:
        return false;
    }
  }

  /** The value if it is a constant of this sort, else null. */
  static Constant as(Sort sort, BasicValue value) {
    return value instanceof Constant && ((Constant) value).sort == sort ? (Constant) value : null;
  }

  @Override
  public BasicValue newOperation(AbstractInsnNode instruction) throws AnalyzerException {
    Object loaded = instruction instanceof LdcInsnNode ? ((LdcInsnNode) instruction).cst : null;
    if (loaded instanceof String) {
      return new Constant(Sort.TEXT, (String) loaded, null);
    }
    if (loaded instanceof Type && ((Type) loaded).getSort() == Type.OBJECT) {
      return new Constant(Sort.CLASS, ((Type) loaded).getClassName(), null);
    }
    if (instruction.getOpcode() == Opcodes.NEW) {
      return new Constant(Sort.INSTANCE, ((TypeInsnNode) instruction).desc.replace('/', '.'), null);
    }
    return super.newOperation(instruction);
  }

  @Override
  public BasicValue naryOperation(AbstractInsnNode instruction, List<? extends BasicValue> values)
      throws AnalyzerException {
    Constant result =
        instruction instanceof MethodInsnNode && !values.isEmpty()
            ? resultOf((MethodInsnNode) instruction, values)
            : null;
    return result != null ? result : super.naryOperation(instruction, values);
  }

  private static Constant resultOf(MethodInsnNode call, List<? extends BasicValue> values) {
    Constant text = as(Sort.TEXT, values.get(0));
    Constant type = as(Sort.CLASS, values.get(0));
    if (text != null && call.owner.equals("java/lang/Class") && call.name.equals("forName")) {
      return new Constant(Sort.CLASS, text.name, null);
    }
    if (type == null) {
      return null;
    }
    if (call.owner.equals("java/util/ServiceLoader") && call.name.equals("load")) {
      return new Constant(Sort.SERVICE_LOADER, type.name, null);
    }
    if (call.name.equals("getDeclaredConstructor")) {
      return new Constant(Sort.MEMBER, type.name, "<init>(");
    }
    Constant name = values.size() > 1 ? as(Sort.TEXT, values.get(1)) : null;
    if (name != null && call.name.equals("getDeclaredField")) {
      return new Constant(Sort.MEMBER, type.name, name.name + ":");
    }
    if (name != null && call.name.equals("getDeclaredMethod")) {
      return new Constant(Sort.MEMBER, type.name, name.name + "(");
    }
    return null;
  }

  @Override
  public BasicValue merge(BasicValue one, BasicValue other) {
    if (Objects.equals(one, other)) {
      return one;
    }
    boolean references = one.isReference() && other.isReference();
    return references ? BasicValue.REFERENCE_VALUE : BasicValue.UNINITIALIZED_VALUE;
  }
}

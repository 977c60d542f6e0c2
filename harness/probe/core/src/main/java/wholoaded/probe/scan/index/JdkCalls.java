package wholoaded.probe.scan.index;

import static wholoaded.probe.scan.index.Constants.valueOf;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.analysis.BasicValue;
import wholoaded.probe.inspect.Thrown;
import wholoaded.probe.scan.index.Constants.Constant;
import wholoaded.probe.scan.index.Constants.Sort;

/** Asks this JDK for the result of its methods that have no effect, as tests of its version use. */
public final class JdkCalls {
  private static final Pattern PURE =
      Pattern.compile(
          "java/lang/(String\\.(equals|equalsIgnoreCase|contains|(starts|ends)With|(lastI|i)ndexOf"
              + "|substring|split|trim|length|isEmpty|to(Lower|Upper)Case)"
              + "|Integer\\.parseInt|Float\\.parseFloat|Boolean\\.parseBoolean|Runtime\\.version"
              + "|Runtime\\$Version\\.(feature|major))");
  private static final Pattern SETTINGS =
      Pattern.compile("java/lang/(System\\.getProperty|Boolean\\.getBoolean)");
  private static final Pattern OF_THE_JDK =
      Pattern.compile("java\\.((specification\\.|class\\.)?version|(vm|runtime)\\.name)");

  /** The properties that differ between machines, or that a host sets. */
  private static final Pattern OF_THE_MACHINE =
      Pattern.compile("(java|jdk|sun|os|user|file|line|path|native|catalina|wholoaded)\\..*");

  private JdkCalls() {}

  public static boolean exits(String owner, String method) {
    return (method.equals("exit") || method.equals("halt"))
        && (owner.equals("java/lang/System") || owner.equals("java/lang/Runtime"));
  }

  /** Null if it is not known. With {@code takesDefaults}, what is not set here is never set. */
  public static Constant resultOf(
      MethodInsnNode call, List<? extends BasicValue> values, boolean takesDefaults) {
    List<Object> given = new ArrayList<>();
    for (BasicValue each : values) {
      if (each != Constants.NULL && Constants.as(Sort.VALUE, each) == null) {
        return null;
      }
      given.add(((Constant) each).value);
    }
    String name = call.owner + "." + call.name;
    if (SETTINGS.matcher(name).matches()) {
      String key = String.valueOf(given.get(0));
      boolean isDefault = takesDefaults && !OF_THE_MACHINE.matcher(key).matches();
      if (!isDefault && !OF_THE_JDK.matcher(key).matches()) {
        return null;
      }
    } else if (!PURE.matcher(name).matches()) {
      return null;
    }
    Object result = Thrown.attempt(() -> invoke(call, given));
    if (result instanceof String[]) {
      result = Arrays.asList((String[]) result);
    }
    return result instanceof Throwable ? null : Constants.of(result);
  }

  /** The same for an instruction with two operands. */
  public static Constant operation(int opcode, BasicValue one, BasicValue other) {
    Integer left = valueOf(Integer.class, one);
    Integer right = valueOf(Integer.class, other);
    List<?> array = valueOf(List.class, one);
    if (opcode == Opcodes.AALOAD && array != null && right != null) {
      return right >= 0 && right < array.size() ? Constants.of(array.get(right)) : null;
    }
    Float first = valueOf(Float.class, one);
    Float second = valueOf(Float.class, other);
    if (first != null && second != null && (opcode == Opcodes.FCMPG || opcode == Opcodes.FCMPL)) {
      return Constants.of(Float.compare(first, second));
    }
    if (left == null || right == null) {
      return null;
    }
    return opcode == Opcodes.IADD
        ? Constants.of(left + right)
        : opcode == Opcodes.ISUB ? Constants.of(left - right) : null;
  }

  private static Object invoke(MethodInsnNode call, List<Object> given) throws Exception {
    for (Method each : Class.forName(call.owner.replace('/', '.'), false, null).getMethods()) {
      if (each.getName().equals(call.name) && Type.getMethodDescriptor(each).equals(call.desc)) {
        Object receiver = call.getOpcode() == Opcodes.INVOKESTATIC ? null : given.remove(0);
        return each.invoke(receiver, given.toArray());
      }
    }
    throw new NoSuchMethodException(call.name);
  }
}

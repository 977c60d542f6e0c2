package mutants;

import static org.objectweb.asm.Opcodes.*;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.*;

/**
 * Puts every mutant into class files at once, each behind the {@link Switch}. Its arguments are
 * pairs of a file and a pattern for its methods. It prints a line for each mutant.
 */
public final class Mutator {
  private static final String SWITCH = "mutants/Switch";
  private static final String OBJECT = "Ljava/lang/Object;";

  /** What a test of logging, or of the security manager, reads just before its jump. */
  private static final Pattern ASIDE =
      Pattern.compile(
          "is(Trace|Debug|Info|Warn)Enabled|getLogLevel|DEBUG_\\w+|debug|getSecurityManager"
              + "|IS_SECURITY_ENABLED|securityManager");

  private int places;

  public static void main(String[] arguments) throws Exception {
    Mutator mutator = new Mutator();
    for (int i = 0; i < arguments.length; i += 2) {
      Path file = Path.of(arguments[i]);
      ClassNode type = new ClassNode();
      new ClassReader(Files.readAllBytes(file)).accept(type, 0);
      for (MethodNode method : type.methods) {
        boolean isWritten = (method.access & ACC_SYNTHETIC) == 0 || method.name.contains("lambda");
        if (isWritten && (method.name + method.desc).matches(arguments[i + 1])) {
          mutator.mutate(type, method);
        }
      }
      ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
      type.accept(writer);
      Files.write(file, writer.toByteArray());
    }
  }

  private void mutate(ClassNode type, MethodNode method) {
    Set<AbstractInsnNode> aside = aside(method);
    Type result = Type.getReturnType(method.desc);
    int line = 0;
    for (AbstractInsnNode each : method.instructions.toArray()) {
      line = each instanceof LineNumberNode number ? number.line : line;
      InsnList before = new InsnList();
      String kind = "result";
      if (each instanceof JumpInsnNode jump && isConditional(jump)) {
        kind = "jump";
        negate(jump, before);
      } else if (each.getOpcode() == IRETURN && result.equals(Type.BOOLEAN_TYPE)) {
        call(before, "decide", "(ZI)Z");
      } else if (each.getOpcode() == ARETURN && each.getPrevious().getOpcode() != ACONST_NULL) {
        call(before, "give", "(" + OBJECT + "I)" + OBJECT);
        before.add(new TypeInsnNode(CHECKCAST, result.getInternalName()));
      } else {
        continue;
      }
      method.instructions.insertBefore(each, before);
      System.out.println(
          String.join(
              "\t", kind, type.name, method.name, "" + line, aside.contains(each) ? "aside" : ""));
      places++;
    }
  }

  private void negate(JumpInsnNode jump, InsnList before) {
    int opcode = jump.getOpcode();
    boolean isOfObjects = opcode >= IF_ACMPEQ;
    int first = opcode >= IFNULL ? IFNULL : isOfObjects ? IF_ACMPEQ : opcode >= IF_ICMPEQ ? IF_ICMPEQ : IFEQ;
    if (first == IFNULL || first == IFEQ) {
      before.add(new InsnNode(isOfObjects ? ACONST_NULL : ICONST_0));
    }
    before.add(new LdcInsnNode(opcode - first));
    call(before, "compare", isOfObjects ? "(" + OBJECT + OBJECT + "II)Z" : "(IIII)Z");
    jump.setOpcode(IFNE);
  }

  private void call(InsnList before, String name, String descriptor) {
    before.add(new LdcInsnNode(places));
    before.add(new MethodInsnNode(INVOKESTATIC, SWITCH, name, descriptor));
  }

  /** The tests of logging and of the security manager, with the code that they lead around. */
  private static Set<AbstractInsnNode> aside(MethodNode method) {
    Set<AbstractInsnNode> found = new HashSet<>();
    for (AbstractInsnNode each : method.instructions) {
      if (each instanceof JumpInsnNode jump && isConditional(jump) && testsAnAside(jump)) {
        found.add(jump);
        boolean isOn = jump.getOpcode() == IFNE || jump.getOpcode() == IFNONNULL;
        boolean goesOn = method.instructions.indexOf(jump.label) > method.instructions.indexOf(jump);
        for (AbstractInsnNode next = jump; goesOn && !isOn && next != jump.label; ) {
          found.add(next = next.getNext());
        }
      }
    }
    return found;
  }

  /** The value may have passed through a variable, or be compared with a constant. */
  private static boolean testsAnAside(JumpInsnNode jump) {
    AbstractInsnNode read = jump.getPrevious();
    while (read.getOpcode() < 0
        || read instanceof VarInsnNode && isStoredJustBefore(read)
        || read.getOpcode() >= ICONST_0 && read.getOpcode() <= ICONST_5) {
      read = read.getPrevious();
    }
    String name =
        read instanceof MethodInsnNode call
            ? call.name
            : read instanceof FieldInsnNode field ? field.name : "";
    return ASIDE.matcher(name).matches();
  }

  private static boolean isStoredJustBefore(AbstractInsnNode variable) {
    AbstractInsnNode before = variable.getPrevious();
    while (before != null && before.getOpcode() < 0) {
      before = before.getPrevious();
    }
    return variable.getOpcode() >= ISTORE
        || before instanceof VarInsnNode store
            && store.getOpcode() >= ISTORE
            && store.var == ((VarInsnNode) variable).var;
  }

  private static boolean isConditional(JumpInsnNode jump) {
    return jump.getOpcode() != GOTO && jump.getOpcode() != JSR;
  }
}

package wholoaded.probe.scan;

import static wholoaded.probe.scan.Constants.as;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;
import wholoaded.probe.scan.Constants.Constant;
import wholoaded.probe.scan.Constants.Sort;
import wholoaded.probe.scan.Reference.Kind;

/** Adds to a class's code the references that its calls make through their constant arguments. */
final class ConstantCalls {
  private ConstantCalls() {}

  /** Only the reflective methods are followed, unless {@code everyMethod} is set. */
  static void addTo(ClassFile file, byte[] bytes, boolean everyMethod, Pool pool) {
    ClassNode node = new ClassNode();
    ClassFileReader.visit(bytes, node);
    for (MethodNode method : node.methods) {
      Code code = file.methods().get(method.name + method.desc);
      if (code.isReflective || everyMethod) {
        try {
          addTo(code, method, new Analyzer<>(new Constants()).analyze(node.name, method), pool);
        } catch (AnalyzerException e) {
          continue; // The JVM's verifier is the judge of such code.
        }
      }
    }
  }

  private static void addTo(Code code, MethodNode method, Frame<BasicValue>[] frames, Pool pool) {
    int position = -1;
    for (int i = 0; i < frames.length; i++) {
      AbstractInsnNode instruction = method.instructions.get(i);
      if (!(instruction instanceof MethodInsnNode)) {
        continue;
      }
      MethodInsnNode call = (MethodInsnNode) instruction;
      position = positionOf(call, code, position);
      if (frames[i] != null && position >= 0) {
        for (Reference reference : madeBy(call, frames[i])) {
          code.addBeside(position, pool.of(reference));
        }
      }
    }
  }

  /** The place of a call among the code's references. A call on an array has none of its own. */
  private static int positionOf(MethodInsnNode call, Code code, int previous) {
    String member = call.name + call.desc;
    for (int i = previous + 1; i < code.references.size() && !call.owner.startsWith("["); i++) {
      Reference each = code.references.get(i);
      if (each.isMember() && each.castTo == null && member.equals(each.member)) {
        return i;
      }
    }
    return previous;
  }

  private static List<Reference> madeBy(MethodInsnNode call, Frame<BasicValue> frame) {
    List<Reference> made = new ArrayList<>(1);
    List<Type> types = new ArrayList<>();
    if (call.getOpcode() != Opcodes.INVOKESTATIC) {
      types.add(Type.getObjectType(call.owner));
    }
    for (Type parameter : Type.getArgumentTypes(call.desc)) {
      types.add(parameter);
    }
    int bottom = frame.getStackSize() - types.size();
    for (int i = 0; i < types.size(); i++) {
      Constant instance = as(Sort.INSTANCE, frame.getStack(bottom + i));
      String expected = types.get(i).getClassName();
      if (instance != null && types.get(i).getSort() == Type.OBJECT) {
        if (!expected.equals(instance.name) && !expected.equals("java.lang.Object")) {
          made.add(new Reference(Kind.USED_AS, instance.name, null, false, expected));
        }
      }
    }
    Reference reflective = types.isEmpty() ? null : reflective(call, frame.getStack(bottom));
    if (reflective != null) {
      made.add(reflective);
    }
    return made;
  }

  /** {@code first} is the call's receiver, or else its first argument. */
  private static Reference reflective(MethodInsnNode call, BasicValue first) {
    Constant loader = as(Sort.SERVICE_LOADER, first);
    if (loader != null && call.name.equals("findFirst")) {
      return new Reference(Kind.FIRST_SERVICE, loader.name);
    }
    if (!(first instanceof Constant) || !Constants.looksInto(call.owner, call.name)) {
      return null;
    }
    Constant constant = (Constant) first;
    switch (constant.sort) {
      case TEXT:
        // With more arguments it asks some other loader, and an array has no class file.
        boolean isOwn =
            call.desc.startsWith("(Ljava/lang/String;)") && !constant.name.contains("[");
        return isOwn ? new Reference(Kind.FOR_NAME, constant.name) : null;
      case CLASS:
        return new Reference(Kind.SERVICE, constant.name);
      case MEMBER:
        // Nothing is checked for setAccessible(false).
        return call.getPrevious().getOpcode() == Opcodes.ICONST_1
            ? new Reference(Kind.SET_ACCESSIBLE, constant.name, constant.member, false, null)
            : null;
      default:
        return null;
    }
  }
}

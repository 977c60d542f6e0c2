package wholoaded.probe.scan.reach;

import static wholoaded.probe.scan.index.Constants.as;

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
import wholoaded.probe.scan.index.ClassFile;
import wholoaded.probe.scan.index.Code;
import wholoaded.probe.scan.index.Constants;
import wholoaded.probe.scan.index.Constants.Constant;
import wholoaded.probe.scan.index.Constants.Sort;
import wholoaded.probe.scan.index.Pool;
import wholoaded.probe.scan.index.Reference;
import wholoaded.probe.scan.index.Reference.Kind;
import wholoaded.probe.scan.link.Bodies;

/** Adds to a class's code the references that its calls make through their constant arguments. */
public final class ConstantCalls {
  private ConstantCalls() {}

  /** That takes a second reading, so it is kept to reflection and to the application's own code. */
  public static void addTo(ClassFile file, boolean isOwn, Bodies bodies, Pool pool) {
    if (!isOwn && !file.isReflective) {
      return;
    }
    ClassNode node = bodies.of(file, member -> isOwn || file.methods().get(member).isReflective);
    for (MethodNode method : node.methods) {
      Code code = file.methods().get(method.name + method.desc);
      try {
        addTo(code, method, new Analyzer<>(new Constants()).analyze(node.name, method), pool);
      } catch (AnalyzerException e) {
        continue; // The JVM's verifier is the judge of such code.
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
    List<BasicValue> values = Evaluation.argumentsOf(call, frame);
    for (int i = 0; i < types.size(); i++) {
      Constant instance = as(Sort.INSTANCE, values.get(i));
      String expected = types.get(i).getClassName();
      if (instance != null && types.get(i).getSort() == Type.OBJECT) {
        if (!expected.equals(instance.name) && !expected.equals("java.lang.Object")) {
          made.add(new Reference(Kind.USED_AS, instance.name, null, false, expected));
        }
      }
    }
    Reference reflective = types.isEmpty() ? null : reflective(call, values);
    if (reflective != null) {
      made.add(reflective);
    }
    return made;
  }

  private static Reference reflective(MethodInsnNode call, List<BasicValue> values) {
    Constant loader = as(Sort.SERVICE_LOADER, values.get(0));
    if (loader != null && call.name.equals("findFirst")) {
      return new Reference(Kind.FIRST_SERVICE, loader.name);
    }
    if (!Constants.looksInto(call.owner, call.name)) {
      return null;
    }
    String name = Constants.classSought(call, values);
    if (name != null) {
      boolean isOwn =
          values.size() == 1 || values.stream().anyMatch(each -> as(Sort.OWN_LOADER, each) != null);
      return isOwn ? new Reference(Kind.FOR_NAME, name) : null;
    }
    Constant sought = Constants.memberSought(call, values);
    if (sought != null) {
      return new Reference(Kind.FIND_MEMBER, sought.name, (String) sought.value, false, null);
    }
    Constant type = as(Sort.CLASS, values.get(0));
    if (type != null && call.name.equals("load")) {
      return new Reference(Kind.SERVICE, type.name);
    }
    Constant member = as(Sort.MEMBER, values.get(0));
    // Nothing is checked for setAccessible(false).
    return member != null && values.get(1).equals(Constants.of(true))
        ? new Reference(Kind.SET_ACCESSIBLE, member.name, (String) member.value, false, null)
        : null;
  }
}

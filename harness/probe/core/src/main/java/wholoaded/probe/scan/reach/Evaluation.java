package wholoaded.probe.scan.reach;

import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;
import wholoaded.probe.scan.index.Constants;
import wholoaded.probe.scan.index.Constants.Constant;
import wholoaded.probe.scan.index.Constants.Sort;
import wholoaded.probe.scan.index.Failures;

/** Follows one method's instructions, and leaves out the branches that known values decide. */
final class Evaluation {
  /**
   * What the instruction is sure to throw, as one of the {@link Failures}, or else one of these.
   */
  static final int MAY_THROW = 0;

  static final int SUCCEEDS = -1;
  static final int NEVER_RETURNS = -2;

  final MethodNode method;

  /** By instruction: the values before it, or null if no run comes there. */
  final List<Frame<BasicValue>> frames;

  /** The instructions that a run comes to with nothing thrown but what is sure to be. */
  final BitSet ordinary = new BitSet();

  /** All that it may return, merged. Null if it returns no value. */
  BasicValue result;

  private final Answers answers;
  private final BitSet pending = new BitSet();

  /** By instruction: where a run may go on from there, if nothing is thrown. */
  private final List<List<Integer>> next;

  /** Throws if the code is malformed, or has the subroutines of an old compiler. */
  Evaluation(MethodNode method, List<? extends BasicValue> arguments, Answers answers)
      throws AnalyzerException {
    this.method = method;
    this.answers = answers;
    frames = new ArrayList<>(Collections.nCopies(method.instructions.size(), null));
    next = new ArrayList<>(Collections.nCopies(frames.size(), Collections.<Integer>emptyList()));
    flow(0, first(arguments), true);
    for (int at = 0; at >= 0; at = pending.nextSetBit(0)) {
      pending.clear(at);
      step(at, method.instructions.get(at));
    }
  }

  /** Whether a run that comes to this handler can return or loop, and need not throw or exit. */
  boolean recoversAt(LabelNode handler) {
    int start = indexOf(handler);
    BitSet seen = new BitSet();
    List<Integer> open = new ArrayList<>(Collections.singleton(start));
    while (!open.isEmpty()) {
      int at = open.remove(open.size() - 1);
      if (at < start
          || frames.get(at) == null
          || isReturn(method.instructions.get(at).getOpcode())) {
        return true;
      }
      if (!seen.get(at)) {
        seen.set(at);
        open.addAll(next.get(at));
      }
    }
    return false;
  }

  /** The receiver and the arguments of a call. */
  static List<BasicValue> argumentsOf(MethodInsnNode call, Frame<BasicValue> frame) {
    int count = Type.getArgumentCount(call.desc) + (call.getOpcode() == INVOKESTATIC ? 0 : 1);
    List<BasicValue> values = new ArrayList<>(count);
    for (int i = frame.getStackSize() - count; i < frame.getStackSize(); i++) {
      values.add(frame.getStack(i));
    }
    return values;
  }

  private Frame<BasicValue> first(List<? extends BasicValue> arguments) {
    Frame<BasicValue> frame = new Frame<>(method.maxLocals, method.maxStack);
    for (int i = 0; i < method.maxLocals; i++) {
      frame.setLocal(i, BasicValue.UNINITIALIZED_VALUE);
    }
    int slot = (method.access & ACC_STATIC) == 0 ? 1 : 0;
    Type[] types = Type.getArgumentTypes(method.desc);
    for (int i = 0; i < types.length; slot += types[i++].getSize()) {
      frame.setLocal(slot, i < arguments.size() ? arguments.get(i) : answers.newValue(types[i]));
    }
    return frame;
  }

  private void step(int at, AbstractInsnNode instruction) throws AnalyzerException {
    Frame<BasicValue> before = frames.get(at);
    int opcode = instruction.getOpcode();
    if (opcode == JSR || opcode == RET) {
      throw new AnalyzerException(instruction, "A subroutine");
    }
    int outcome = opcode < 0 ? SUCCEEDS : answers.outcomeOf(instruction, before);
    boolean isCaught = outcome != SUCCEEDS && flowToHandlers(at, before, outcome);
    Frame<BasicValue> after = before;
    if (isReturn(opcode) && opcode != RETURN) {
      BasicValue value = before.getStack(before.getStackSize() - 1);
      result = result == null ? value : answers.merge(result, value);
    } else if (opcode >= 0 && opcode != RETURN) {
      after = new Frame<>(before);
      after.execute(instruction, answers);
    }
    // What follows a fault that nothing catches is kept, so that its own faults are told too.
    boolean ends = isCaught || outcome == NEVER_RETURNS || isReturn(opcode) || opcode == ATHROW;
    next.set(at, ends ? Collections.emptyList() : successors(at, instruction, before));
    for (int each : next.get(at)) {
      flow(each, after, ordinary.get(at));
    }
  }

  /** Whether the instruction is sure to throw, and a handler of this method to get that. */
  private boolean flowToHandlers(int at, Frame<BasicValue> before, int outcome)
      throws AnalyzerException {
    for (TryCatchBlockNode handler : method.tryCatchBlocks) {
      String type = handler.type == null ? "java.lang.Throwable" : handler.type.replace('/', '.');
      boolean isAround = indexOf(handler.start) <= at && at < indexOf(handler.end);
      if (isAround && (outcome <= 0 || (Failures.caughtBy(type) & outcome) != 0)) {
        Frame<BasicValue> caught = new Frame<>(before);
        caught.clearStack();
        caught.push(new Constant(Sort.INSTANCE, type, null));
        boolean isSure = outcome > 0 && handler.type != null;
        flow(indexOf(handler.handler), caught, isSure && ordinary.get(at));
        if (isSure) {
          return true;
        }
      }
    }
    return false;
  }

  private List<Integer> successors(int at, AbstractInsnNode instruction, Frame<BasicValue> frame) {
    List<LabelNode> labels = new ArrayList<>(0);
    boolean goesOn = true;
    if (instruction instanceof JumpInsnNode) {
      Boolean jumps = jumps(instruction.getOpcode(), frame);
      goesOn = jumps == null || !jumps;
      if (jumps == null || jumps) {
        labels.add(((JumpInsnNode) instruction).label);
      }
    } else if (instruction instanceof TableSwitchInsnNode) {
      goesOn = false;
      labels.addAll(((TableSwitchInsnNode) instruction).labels);
      labels.add(((TableSwitchInsnNode) instruction).dflt);
    } else if (instruction instanceof LookupSwitchInsnNode) {
      goesOn = false;
      labels.addAll(((LookupSwitchInsnNode) instruction).labels);
      labels.add(((LookupSwitchInsnNode) instruction).dflt);
    }
    List<Integer> all = new ArrayList<>(labels.size() + 1);
    labels.forEach(each -> all.add(indexOf(each)));
    if (goesOn) {
      all.add(at + 1);
    }
    return all;
  }

  /** Null if the values do not tell. */
  private static Boolean jumps(int opcode, Frame<BasicValue> frame) {
    if (opcode == GOTO) {
      return true;
    }
    BasicValue top = frame.getStack(frame.getStackSize() - 1);
    if (opcode == IFNULL || opcode == IFNONNULL) {
      return top instanceof Constant ? (top == Constants.NULL) == (opcode == IFNULL) : null;
    }
    boolean hasTwo = opcode >= IF_ICMPEQ;
    BasicValue below = hasTwo ? frame.getStack(frame.getStackSize() - 2) : top;
    Integer left = Constants.valueOf(Integer.class, below);
    Integer right = hasTwo ? Constants.valueOf(Integer.class, top) : Integer.valueOf(0);
    if (left == null || right == null || opcode > IF_ICMPLE) {
      return null;
    }
    int order = left.compareTo(right);
    // In the order of the instructions: equal, not equal, less, not less, greater, not greater.
    boolean[] holds = {order == 0, order != 0, order < 0, order >= 0, order > 0, order <= 0};
    return holds[opcode - (hasTwo ? IF_ICMPEQ : IFEQ)];
  }

  private void flow(int to, Frame<BasicValue> frame, boolean isOrdinary) throws AnalyzerException {
    if (frames.get(to) == null) {
      frames.set(to, new Frame<>(frame));
      pending.set(to);
    } else if (frames.get(to).merge(frame, answers)) {
      pending.set(to);
    }
    if (isOrdinary && !ordinary.get(to)) {
      ordinary.set(to);
      pending.set(to);
    }
  }

  private int indexOf(LabelNode label) {
    return method.instructions.indexOf(label);
  }

  private static boolean isReturn(int opcode) {
    return opcode >= IRETURN && opcode <= RETURN;
  }
}

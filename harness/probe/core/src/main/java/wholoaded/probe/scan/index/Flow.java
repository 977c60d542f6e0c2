package wholoaded.probe.scan.index;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Label;

/** The branches of one method, followed while its instructions are read in order. */
final class Flow {
  /** The block that is being read, or null after an instruction that does not go on. */
  private Block current = new Block();

  /** All that have been arrived at, in the order of the code. */
  private final List<Block> blocks = new ArrayList<>(Collections.singleton(current));

  private int labels;
  private int jumpsAhead;
  private boolean mayHaveLeft;

  /** Whether every run of the method that throws nothing comes to the next instruction. */
  boolean isUnconditional() {
    return jumpsAhead == 0 && !mayHaveLeft;
  }

  /** {@code position} is the number of references before the label. */
  void arriveAt(Label label, int position) {
    Block block = block(label);
    if (current != null) {
      current.next.add(block);
    }
    if (block.isAwaited) {
      jumpsAhead--;
    }
    block.order = labels++;
    block.position = position;
    blocks.add(block);
    current = block;
  }

  void mayJumpTo(Label label) {
    Block block = block(label);
    if (current != null) {
      current.next.add(block);
    }
    if (block.order < 0 && !block.isAwaited) {
      block.isAwaited = true;
      jumpsAhead++;
    }
  }

  /**
   * After a goto, a switch or a throw. A throw that a branch skips checks an argument, and the
   * method's real work still follows. If no branch leads further, only handlers do.
   */
  void doesNotGoOn() {
    mayHaveLeft |= jumpsAhead == 0;
    current = null;
  }

  void returns() {
    if (current != null) {
      current.returns = true;
    }
    mayHaveLeft = true;
    current = null;
  }

  int position(Label label) {
    return block(label).position;
  }

  /** As in an exception table, the end is not part of the range. */
  boolean isBetween(Label label, Label start, Label end) {
    return block(start).order <= block(label).order && block(label).order < block(end).order;
  }

  /** Whether the method can return or loop once it is at this handler, and need not throw. */
  boolean recoversAt(Label handler) {
    Block start = block(handler);
    Set<Block> seen = new HashSet<>();
    Deque<Block> pending = new ArrayDeque<>();
    pending.add(start);
    while (!pending.isEmpty()) {
      Block block = pending.poll();
      if (block.returns || block.order < start.order) {
        return true;
      }
      block.next.stream().filter(seen::add).forEach(pending::add);
    }
    return false;
  }

  /** Marks the code that only a handler leads to. Call it once the whole method has been read. */
  void markHandlers(Code code) {
    Deque<Block> pending = new ArrayDeque<>(blocks.subList(0, 1));
    while (!pending.isEmpty()) {
      Block block = pending.poll();
      if (!block.isOrdinary) {
        block.isOrdinary = true;
        pending.addAll(block.next);
      }
    }
    for (int i = 0; i < blocks.size(); i++) {
      int end = i + 1 < blocks.size() ? blocks.get(i + 1).position : code.references.size();
      if (!blocks.get(i).isOrdinary) {
        code.markHandler(blocks.get(i).position, end);
      }
    }
  }

  private static Block block(Label label) {
    if (label.info == null) {
      label.info = new Block();
    }
    return (Block) label.info;
  }

  private static final class Block {
    final List<Block> next = new ArrayList<>(2);
    int order = -1;
    int position;
    boolean isAwaited;
    boolean isOrdinary;
    boolean returns;
  }
}

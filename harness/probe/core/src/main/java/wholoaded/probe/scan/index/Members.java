package wholoaded.probe.scan.index;

import java.util.ArrayList;
import java.util.List;

/**
 * The access flags of a class's members, by {@link Reference#member}. A HashMap would take an
 * object for each, and a large unit has several hundred thousand.
 */
public final class Members {
  private final String[] names;
  private final int[] flags;
  private int size;

  /** With room for that many. */
  Members(int count) {
    names = new String[Integer.highestOneBit(count * 3 + 1)];
    flags = new int[names.length];
  }

  public void put(String member, int access) {
    int slot = slotOf(member);
    names[slot] = member;
    flags[slot] = access;
    size++;
  }

  public boolean has(String member) {
    return names[slotOf(member)] != null;
  }

  /** Zero if there is no such member. */
  public int flagsOf(String member) {
    return flags[slotOf(member)];
  }

  public int size() {
    return size;
  }

  public List<String> names() {
    List<String> all = new ArrayList<>(size);
    for (String name : names) {
      if (name != null) {
        all.add(name);
      }
    }
    return all;
  }

  /** The slot that has it, or else the free one where it belongs. */
  private int slotOf(String member) {
    int hash = member.hashCode();
    for (int i = hash ^ hash >>> 16; ; i++) {
      int slot = i & names.length - 1;
      String there = names[slot];
      if (there == null || there.hashCode() == hash && there.equals(member)) {
        return slot;
      }
    }
  }
}

package wholoaded.recorder;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;

/** The last few objects that threads have met, each with a note. It keeps none of them alive. */
final class Recent<T, N> {
  private final List<Entry<T, N>> entries = new ArrayList<>();
  private final int capacity;
  private int next;

  static final class Entry<T, N> extends WeakReference<T> {
    final N note;
    private final int thread = System.identityHashCode(Thread.currentThread());

    Entry(T object, N note) {
      super(object);
      this.note = note;
    }
  }

  Recent(int capacity) {
    this.capacity = capacity;
    add(null, null); // Loads Entry.
  }

  synchronized void add(T object, N note) {
    if (entries.size() < capacity) {
      entries.add(null);
    }
    entries.set(next, new Entry<>(object, note));
    next = (next + 1) % capacity;
  }

  /** The note on this very object, or null. */
  N noteOn(T object, boolean byThisThread) {
    List<Entry<T, N>> found = newest(1, object, byThisThread);
    return found.isEmpty() ? null : found.get(0).note;
  }

  /** What this thread has met, the newest first. */
  List<Entry<T, N>> ofThisThread(int most) {
    return newest(most, null, true);
  }

  private synchronized List<Entry<T, N>> newest(int most, T only, boolean byThisThread) {
    int thread = System.identityHashCode(Thread.currentThread());
    List<Entry<T, N>> found = new ArrayList<>();
    for (int age = 1; age <= entries.size() && found.size() < most; age++) {
      Entry<T, N> entry = entries.get((next - age + capacity) % capacity);
      if ((!byThisThread || entry.thread == thread) && (only == null || entry.get() == only)) {
        found.add(entry);
      }
    }
    return found;
  }
}

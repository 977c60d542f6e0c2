package wholoaded.probe.scan.link;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

/** Spreads a scan's work over threads. */
public final class Parallel {
  private Parallel() {}

  /** Does the work for each item: in order on one thread, or in any order on several. */
  public static <T> void forEach(Collection<T> items, int threads, Work<T> work) throws Exception {
    // Neighbours share a jar, and so a lock.
    inBatches(items, items.size() / (threads * 8) + 1, threads, work);
  }

  /** The same for a few long pieces of work. */
  static <T> void oneByOne(Collection<T> items, int threads, Work<T> work) throws Exception {
    inBatches(items, 1, threads, work);
  }

  /** Does the one and then the other, or on several threads both at once. */
  public static void both(int threads, Task one, Task other) throws Exception {
    oneByOne(Arrays.asList(one, other), threads, Task::run);
  }

  private static <T> void inBatches(Collection<T> items, int batch, int threads, Work<T> work)
      throws Exception {
    List<T> list = new ArrayList<>(items);
    AtomicInteger next = new AtomicInteger();
    Callable<Void> worker =
        () -> {
          for (int i; (i = next.getAndAdd(batch)) < list.size(); ) {
            for (T item : list.subList(i, Math.min(i + batch, list.size()))) {
              work.on(item);
            }
          }
          return null;
        };
    if (threads == 1) {
      worker.call();
      return;
    }
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      for (Future<Void> done : pool.invokeAll(Collections.nCopies(threads, worker))) {
        done.get();
      }
    } catch (ExecutionException e) {
      throw new IllegalStateException(e.getCause());
    } finally {
      pool.shutdown();
    }
  }

  public interface Task {
    void run() throws Exception;
  }

  public interface Work<T> {
    void on(T item) throws Exception;
  }
}

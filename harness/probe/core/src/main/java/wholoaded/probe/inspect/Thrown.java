package wholoaded.probe.inspect;

import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** What the runtime throws is an answer like any other. */
public final class Thrown {
  private Thrown() {}

  /** The step's result, or what it threw, unless the JVM itself has given out. */
  public static Object attempt(Callable<Object> step) {
    try {
      return step.call();
    } catch (Throwable thrown) {
      Throwable cause = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
      if (cause instanceof OutOfMemoryError) {
        throw (OutOfMemoryError) cause;
      }
      if (cause instanceof BadRequest) {
        throw (BadRequest) cause;
      }
      return cause;
    }
  }

  /** A throwable and its causes. */
  public static List<Throwable> chain(Throwable thrown) {
    List<Throwable> chain = new ArrayList<>();
    for (Throwable each = thrown; each != null && !chain.contains(each); each = each.getCause()) {
      chain.add(each);
    }
    return chain;
  }

  /** The message, then the root cause's where that says more. */
  public static String message(Throwable thrown) {
    List<Throwable> chain = chain(thrown);
    Throwable root = chain.get(chain.size() - 1);
    String message = thrown.getMessage() == null ? "" : thrown.getMessage();
    boolean adds = root != thrown && !message.contains(String.valueOf(root.getMessage()));
    return adds ? (message + " (caused by " + root + ")").trim() : message;
  }
}

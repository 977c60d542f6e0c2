package wholoaded.probe.deploy;

import java.util.function.BooleanSupplier;

/** Tells a leak from garbage that the JVM has yet to let go. */
public final class Garbage {
  private static final int COLLECTIONS = 5;
  private static final long PAUSE_MILLIS = 20;

  private static final long MUCH = 160L << 20;

  private Garbage() {}

  /** Clears away an earlier scan, which is quick while little else is alive, and slow later. */
  public static void collectIfMuch() {
    if (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory() > MUCH) {
      System.gc();
    }
  }

  /**
   * Whether something is still there after several collections. One is not enough: a thread, for
   * one, holds its loader for a moment after {@code join} has returned.
   */
  public static boolean survives(BooleanSupplier present) throws InterruptedException {
    for (int i = 0; i < COLLECTIONS; i++) {
      if (!present.getAsBoolean()) {
        return false;
      }
      System.gc();
      Thread.sleep(PAUSE_MILLIS);
    }
    return present.getAsBoolean();
  }
}

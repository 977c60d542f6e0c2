package footprints;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Each instance leaves a file named after its class, in the folder {@code -Dfootprints}. */
public class Footprint {
  public Footprint() {
    leave(getClass());
  }

  static void leave(Class<?> who) {
    try {
      new File(System.getProperty("footprints"), who.getSimpleName()).createNewFile();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** For a place where a configuration names a class, which is made before it is cast. */
  public static final class Configured extends Footprint {}

  /** Its default method has it initialized along with any class that implements it. */
  public interface Tripwire {
    Footprint LEFT = new Footprint();

    default void trip() {}
  }

  /** A service provider that needs no instance to leave its file. */
  public static final class StaticBlock implements Runnable {
    static {
      leave(StaticBlock.class);
    }

    @Override
    public void run() {}
  }
}

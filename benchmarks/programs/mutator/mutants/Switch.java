package mutants;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/**
 * Goes into the runtime's jar, where each mutated place calls it. It shares a file with the
 * benchmark: the number of the mutant that is on, and then two marks for each place.
 */
public final class Switch {
  private static final int MARKS = 4;
  private static final ByteBuffer BOARD = open(System.getenv("WHOLOADED_SWITCHBOARD"));

  private Switch() {}

  /** For a jump on two numbers. The relation counts as the JVM's instructions do. */
  public static boolean compare(int one, int other, int relation, int place) {
    boolean[] holds = {one == other, one != other, one < other, one >= other, one > other, one <= other};
    return decide(holds[relation], place);
  }

  public static boolean compare(Object one, Object other, int relation, int place) {
    return decide((one == other) == (relation == 0), place);
  }

  public static boolean decide(boolean answer, int place) {
    BOARD.put(MARKS + place * 2 + (answer ? 1 : 0), (byte) 1);
    return answer != (BOARD.getInt(0) == place);
  }

  /** For a result that may become null. One that is null already leaves no mark. */
  public static Object give(Object result, int place) {
    return result != null && decide(true, place) ? result : null;
  }

  private static ByteBuffer open(String path) {
    try (RandomAccessFile file = new RandomAccessFile(path, "rw")) {
      return file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, file.length());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

package wholoaded.recorder;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.Closeable;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;

/** One JVM's file. Each line is written at once, so that a JVM that is killed loses nothing. */
final class Journal implements Closeable {
  /** The harness takes a folder with this many for an incomplete one. */
  private static final int MOST_FILES = 2000;

  private static final int MOST_GAPS = 8;

  /** Each part has its own share of the file, so that no flood can crowd an error out. */
  enum Part {
    CLASSES(64, "it defined too many classes"),
    MISSES(16, "it looked for too many classes"),
    THROWN(16, "it threw too many different errors"),
    SHOWN(16, "it logged too many different errors");

    private final long bytes;
    private final String excess;

    Part(int mebibytes, String excess) {
      this.bytes = (long) mebibytes << 20;
      this.excess = excess;
    }
  }

  private final FileOutputStream file;
  private final long[] written = new long[Part.values().length];
  private final Set<Long> met = new HashSet<>();
  private final Set<String> gaps = new HashSet<>();

  Journal(File folder) throws IOException {
    String[] earlier = folder.list();
    if (earlier == null || earlier.length >= MOST_FILES) {
      throw new IOException(folder + (earlier == null ? " is no folder." : " has too many files."));
    }
    String name = "jvm-" + System.currentTimeMillis() + "-" + Math.abs(System.nanoTime());
    file = new FileOutputStream(new File(folder, name + ".jsonl"), true);
  }

  /** Whether an event with this key is still to be written. It says so only once. */
  synchronized boolean isNew(Part part, String key) {
    long hash = part.ordinal();
    for (char each : key.toCharArray()) {
      hash = (hash ^ each) * 0x100000001b3L;
    }
    return written[part.ordinal()] <= part.bytes && met.add(hash);
  }

  synchronized void write(Part part, Line line) {
    if (written[part.ordinal()] <= part.bytes) {
      written[part.ordinal()] += append(line);
      if (written[part.ordinal()] > part.bytes) {
        gap(part.excess);
      }
    }
  }

  /** Says why something is missing from the recording. */
  synchronized void gap(String reason) {
    if (gaps.size() < MOST_GAPS && gaps.add(reason)) {
      append(new Line("gap").text("reason", reason));
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private int append(Line line) {
    byte[] bytes = (line + "\n").getBytes(ISO_8859_1);
    try {
      file.write(bytes);
    } catch (IOException e) {
      // The disk is full. The harness sees that too, and the host must not.
    }
    return bytes.length;
  }
}

package wholoaded.probe.files;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLConnection;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.zip.CRC32;

/** What Java 8 lacks for reading and hashing. */
public final class Bytes {
  /** A damaged archive may claim any size. */
  private static final int LONGEST_GUESS = 1 << 24;

  private Bytes() {}

  /** Reads to the end, and closes. */
  public static byte[] of(InputStream stream) throws IOException {
    try (InputStream in = stream) {
      byte[] bytes = new byte[Math.min(in.available(), LONGEST_GUESS) + 1];
      int length = 0;
      for (int read; (read = in.read(bytes, length, bytes.length - length)) >= 0; ) {
        length += read;
        bytes = length < bytes.length ? bytes : Arrays.copyOf(bytes, length * 2 + 8192);
      }
      return Arrays.copyOf(bytes, length);
    }
  }

  public static byte[] of(URL url) throws IOException {
    URLConnection connection = url.openConnection();
    connection.setUseCaches(false); // A cached jar would stay open after its session.
    return of(connection.getInputStream());
  }

  /** The length and the CRC, which is enough to tell two versions of one class apart. */
  public static long checksum(byte[] bytes) {
    CRC32 crc = new CRC32();
    crc.update(bytes);
    return (long) bytes.length << 32 | crc.getValue();
  }

  public static String hex(byte[] bytes) {
    StringBuilder hex = new StringBuilder();
    for (byte each : bytes) {
      hex.append(Character.forDigit(each >> 4 & 15, 16)).append(Character.forDigit(each & 15, 16));
    }
    return hex.toString();
  }

  public static String sha256(byte[] bytes) {
    try {
      return hex(MessageDigest.getInstance("SHA-256").digest(bytes));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}

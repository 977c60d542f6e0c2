package wholoaded.probe.files;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLConnection;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** What Java 8 lacks for reading and hashing. */
public final class Bytes {
  private Bytes() {}

  /** Reads to the end, and closes. */
  public static byte[] of(InputStream stream) throws IOException {
    try (InputStream in = stream) {
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      byte[] buffer = new byte[8192];
      for (int read; (read = in.read(buffer)) >= 0; ) {
        out.write(buffer, 0, read);
      }
      return out.toByteArray();
    }
  }

  public static byte[] of(URL url) throws IOException {
    URLConnection connection = url.openConnection();
    connection.setUseCaches(false); // A cached jar would stay open after its session.
    return of(connection.getInputStream());
  }

  public static String sha256(byte[] bytes) {
    try {
      StringBuilder hex = new StringBuilder();
      for (byte each : MessageDigest.getInstance("SHA-256").digest(bytes)) {
        hex.append(Character.forDigit(each >> 4 & 15, 16))
            .append(Character.forDigit(each & 15, 16));
      }
      return hex.toString();
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}

package wholoaded.recorder;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.security.MessageDigestSpi;

/** The JDK's SHA-256. {@code MessageDigest} would set up the security providers too early. */
final class Sha256 {
  private final Constructor<?> make;
  private final Method update;
  private final Method digest;

  Sha256() throws ReflectiveOperationException {
    make = Class.forName("sun.security.provider.SHA2$SHA256").getConstructor();
    make.setAccessible(true);
    update = Jdk.method(MessageDigestSpi.class, "engineUpdate", byte[].class, int.class, int.class);
    digest = Jdk.method(MessageDigestSpi.class, "engineDigest");
    of(new byte[0]); // Loads what it needs.
  }

  String of(byte[] bytes) throws ReflectiveOperationException {
    Object state = make.newInstance();
    update.invoke(state, bytes, 0, bytes.length);
    return Line.hex((byte[]) digest.invoke(state));
  }
}

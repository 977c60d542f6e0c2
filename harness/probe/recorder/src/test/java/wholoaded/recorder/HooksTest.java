package wholoaded.recorder;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.DataInputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;

final class HooksTest {
  private static final String PATH = "java/lang/Throwable";

  @Test
  void aClassOfALaterJdkIsPatchedAlikeAndKeepsItsVersion() throws IOException {
    Hooks hooks = new Hooks();
    byte[] original = throwable();
    byte[] patched = hooks.transform(null, PATH, Throwable.class, null, original);
    assertTrue(patched.length > original.length);
    for (int release : new int[] {26, 27, 40}) {
      byte[] later = ofRelease(original, release);
      assertEquals(PATH, Hooks.nameIn(later));
      assertArrayEquals(
          ofRelease(patched, release), hooks.transform(null, PATH, Throwable.class, null, later));
    }
  }

  private static byte[] throwable() throws IOException {
    try (DataInputStream in =
        new DataInputStream(Throwable.class.getResourceAsStream("Throwable.class"))) {
      byte[] bytes = new byte[in.available()];
      in.readFully(bytes);
      return bytes;
    }
  }

  private static byte[] ofRelease(byte[] bytes, int release) {
    byte[] raised = bytes.clone();
    raised[7] = (byte) (44 + release);
    return raised;
  }
}

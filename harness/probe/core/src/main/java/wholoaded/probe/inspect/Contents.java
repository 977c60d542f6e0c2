package wholoaded.probe.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.InputStream;
import java.net.URL;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import wholoaded.probe.files.Bytes;

/** Reads a resource through what the runtime hands out for it. */
public final class Contents {
  private Contents() {}

  /** Returns a text, a list of them, or null for a miss. */
  public static Object read(Unit unit, String name, String via) throws Exception {
    switch (via) {
      case "stream":
        return textOf(unit.loader().getResourceAsStream(name));
      case "entry":
        return textOf(unit.entry(name));
      default:
        return textOf(Questions.ask(unit, name, via));
    }
  }

  private static Object textOf(Object found) throws Exception {
    if (found instanceof List) {
      List<Object> texts = new ArrayList<>();
      for (Object each : (List<?>) found) {
        texts.add(Thrown.attempt(() -> textOf(each)));
      }
      return texts;
    } else if (found instanceof URL) {
      return decode(Bytes.of((URL) found));
    }
    return found == null ? null : decode(Bytes.of((InputStream) found));
  }

  private static String decode(byte[] bytes) {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      return "hex:" + Bytes.hex(bytes);
    }
  }
}

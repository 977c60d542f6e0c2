package wholoaded.probe.scan.index;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IndexTest {
  private static final String[] TEXTS = {"p.X", "", "größe:I", "店.商品", "half\uD83D", "?\0"};
  private static final Index INDEX = new Index(TEXTS, new int[] {1, -1}, new int[] {1 << 30, 0, 7});

  @TempDir Path folder;

  @Test
  void keepsEveryTextThatAClassFileMayHave() throws IOException {
    INDEX.write(folder.resolve("index"));
    Index read = Index.read(folder.resolve("index"));
    assertArrayEquals(TEXTS, read.texts);
    assertArrayEquals(INDEX.references, read.references);
    assertArrayEquals(INDEX.classes, read.classes);
  }

  @Test
  void isRefusedWhereverItIsCutOffOrChanged() throws IOException {
    Path file = folder.resolve("index");
    INDEX.write(file);
    byte[] whole = Files.readAllBytes(file);
    for (int i = 0; i < whole.length; i++) {
      Files.write(file, Arrays.copyOf(whole, i));
      assertThrows(IOException.class, () -> Index.read(file));
      byte[] changed = whole.clone();
      changed[i] ^= 1;
      Files.write(file, changed);
      assertThrows(IOException.class, () -> Index.read(file));
    }
  }
}

package wholoaded.pf4j;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import wholoaded.probe.inspect.BadRequest;

/**
 * Old releases of PF4J unpack a zip wherever its entries say. The harness checks a zip's table of
 * contents, but PF4J reads it as a stream, which needs no such table.
 */
final class Zips {
  private Zips() {}

  static void requireSafe(File zip) {
    Path folder = zip.toPath().normalize();
    try (ZipInputStream entries = new ZipInputStream(new FileInputStream(zip))) {
      for (ZipEntry entry = entries.getNextEntry(); entry != null; entry = entries.getNextEntry()) {
        if (!new File(zip, entry.getName()).toPath().normalize().startsWith(folder)) {
          throw new BadRequest(
              "Refused " + zip.getName() + ": its entry " + entry + " leads out of its folder.",
              "Build the archive again without that entry.");
        }
      }
    } catch (IOException | IllegalArgumentException damage) {
      throw new BadRequest(
          "Refused " + zip.getName() + ": it is cut off or damaged.",
          "Build the archive again, or move it out of the folder.");
    }
  }
}

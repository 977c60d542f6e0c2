package wholoaded.probe.tomcat;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import wholoaded.probe.files.Root;
import wholoaded.probe.scan.EntryPoints;
import wholoaded.probe.scan.index.ClassFile;

/** Searches files for a name, where it does not matter how they use it. */
final class Texts {
  private Texts() {}

  /** The file of one of a unit's classes, or null. */
  static byte[] classFile(EntryPoints entries, ClassFile file) {
    for (Root root : entries.roots) {
      if (root.isAt(file.source)) {
        return root.read(file.name.replace('.', '/') + ".class");
      }
    }
    return null;
  }

  /** Whether the file, which may be null, has this ASCII text. */
  static boolean has(byte[] file, String text) {
    return file != null && new String(file, ISO_8859_1).contains(text);
  }
}

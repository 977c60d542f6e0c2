package wholoaded.probe.scan;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import wholoaded.probe.files.Bytes;
import wholoaded.probe.files.Copy;
import wholoaded.probe.files.Jdk;
import wholoaded.probe.files.Root;

/** Reads all the classes of a jar, and keeps what they say in a file named after the jar's hash. */
final class Indexes {
  private final File folder;
  private final Pool pool;

  /** With a {@code folder} of null, nothing is kept. */
  Indexes(File folder, Pool pool) {
    this.folder = folder;
    this.pool = pool;
  }

  /** By name. A class that cannot be read is left out. */
  Map<String, ClassFile> of(Root jar) throws Exception {
    if (folder == null) {
      return read(jar);
    }
    File kept = new File(folder, Bytes.sha256(jar.content()) + "-" + Jdk.RELEASE);
    try {
      Map<String, ClassFile> files = IndexFormat.read(Files.readAllBytes(kept.toPath()), jar, pool);
      kept.setLastModified(System.currentTimeMillis()); // The harness removes what lies unused.
      return files;
    } catch (IOException absentOrDamaged) {
      Map<String, ClassFile> files = read(jar);
      keep(files, jar, kept.toPath());
      return files;
    }
  }

  private Map<String, ClassFile> read(Root jar) throws IOException {
    Map<String, ClassFile> files = new HashMap<>();
    for (String name : jar.classes()) {
      List<Copy> copies = jar.copies(name.replace('.', '/') + ".class");
      Copy copy = copies.isEmpty() ? null : copies.get(0);
      ClassFile file = copy == null ? null : ClassFile.read(name, copy.source, copy.bytes, pool);
      if (file != null) {
        file.isSound &= jar.isIntact(copy, name.replace('.', '/') + ".class");
        files.put(file.name, file);
      }
    }
    return files;
  }

  private void keep(Map<String, ClassFile> files, Root jar, Path target) {
    try {
      Files.createDirectories(folder.toPath());
      Path partial = Files.createTempFile(folder.toPath(), "partial", "");
      Files.write(partial, IndexFormat.write(files.values(), jar));
      Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      return; // The next scan reads the jar again.
    }
  }
}

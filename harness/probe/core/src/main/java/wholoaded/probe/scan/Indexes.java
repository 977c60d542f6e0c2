package wholoaded.probe.scan;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import wholoaded.probe.files.Bytes;
import wholoaded.probe.files.Copy;
import wholoaded.probe.files.Jdk;
import wholoaded.probe.files.Root;

/**
 * Reads all the classes of a jar, and keeps what they say in a file named after its fingerprint.
 */
final class Indexes {
  private final File folder;
  private final Queue<Runnable> unwritten = new ConcurrentLinkedQueue<>();

  /** With a {@code folder} of null, nothing is kept. */
  Indexes(File folder) {
    this.folder = folder;
  }

  /** By name. A class that cannot be read is left out. */
  Map<String, ClassFile> of(Root jar) throws Exception {
    if (folder == null) {
      return read(jar);
    }
    File kept = new File(folder, Bytes.fingerprint(jar.content()) + "-" + Jdk.RELEASE);
    try {
      Map<String, ClassFile> files = IndexFormat.read(Files.readAllBytes(kept.toPath()), jar);
      kept.setLastModified(System.currentTimeMillis()); // The harness removes what lies unused.
      return files;
    } catch (IOException absentOrDamaged) {
      Map<String, ClassFile> files = read(jar);
      unwritten.add(() -> write(files, jar, kept.toPath()));
      return files;
    }
  }

  /** Writes the indexes that were absent or damaged. No class may be changed meanwhile. */
  void keep() {
    unwritten.forEach(Runnable::run);
  }

  private Map<String, ClassFile> read(Root jar) throws IOException {
    Map<String, ClassFile> files = new HashMap<>();
    Pool pool = Pool.forJar(jar.classes().size());
    for (String name : jar.classes()) {
      String entry = name.replace('.', '/') + ".class";
      List<Copy> copies = jar.copies(entry);
      Copy copy = copies.isEmpty() ? null : copies.get(0);
      ClassFile file = copy == null ? null : ClassFile.read(name, copy.source, copy.bytes, pool);
      if (file != null) {
        file.isSound &= jar.isIntact(copy, entry);
        files.put(file.name, file);
      }
    }
    return files;
  }

  private void write(Map<String, ClassFile> files, Root jar, Path target) {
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

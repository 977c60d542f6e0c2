package wholoaded.probe.scan.index;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import wholoaded.probe.files.Bytes;
import wholoaded.probe.files.Copy;
import wholoaded.probe.files.Jdk;
import wholoaded.probe.files.Root;

/** Reads all the classes of a jar, and keeps what they say in a file named after its SHA-256. */
public final class Indexes {
  private final File folder;

  /** With a {@code folder} of null, nothing is kept. */
  public Indexes(File folder) {
    this.folder = folder;
  }

  /** By name. A class that cannot be read is left out. */
  public Map<String, ClassFile> of(Root jar) throws Exception {
    return IndexReader.read(folder == null ? make(jar) : kept(jar), jar);
  }

  private Index kept(Root jar) throws Exception {
    File file = new File(folder, Bytes.sha256(jar.content()) + "-" + Jdk.RELEASE);
    try {
      Index index = Index.read(file.toPath());
      file.setLastModified(System.currentTimeMillis()); // The harness removes what lies unused.
      return index;
    } catch (IOException absentOrDamaged) {
      Index index = make(jar);
      keep(index, file.toPath());
      return index;
    }
  }

  /** Each class is written as soon as it is read, since it takes far less memory that way. */
  private static Index make(Root jar) throws IOException {
    IndexWriter index = new IndexWriter(jar);
    for (String name : jar.classes()) {
      String entry = name.replace('.', '/') + ".class";
      List<Copy> copies = jar.copies(entry);
      Copy copy = copies.isEmpty() ? null : copies.get(0);
      ClassFile file =
          copy == null ? null : ClassFileReader.read(name, copy.source, copy.bytes, index);
      if (file != null) {
        file.isSound &= jar.isIntact(copy, entry);
        index.add(file);
      }
    }
    return index.finish();
  }

  private void keep(Index index, Path target) {
    try {
      Files.createDirectories(folder.toPath());
      Path partial = Files.createTempFile(folder.toPath(), "partial", "");
      index.write(partial);
      Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      return; // The next scan reads the jar again.
    }
  }
}

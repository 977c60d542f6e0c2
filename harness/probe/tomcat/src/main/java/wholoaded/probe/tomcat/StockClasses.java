package wholoaded.probe.tomcat;

import java.io.File;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import wholoaded.probe.files.Bytes;
import wholoaded.probe.files.Jdk;

/**
 * Keeps Tomcat from running a user's copy of one of its classes. The loaders still choose that
 * copy, so every answer names it, but the JVM is given the code of the release.
 */
final class StockClasses implements ClassFileTransformer {
  private final List<ZipFile> jars = new ArrayList<>();
  private final Set<String> urls = new HashSet<>();

  /** For each jar or folder, the first of its classes that was replaced. */
  private final Map<String, String> replaced = new ConcurrentSkipListMap<>();

  /** {@code names} is a pattern for the names of the release's jars. */
  StockClasses(File home, String names) throws IOException {
    for (String folder : new String[] {"bin", "lib"}) {
      File[] files = new File(home, folder).listFiles((unused, name) -> name.matches(names));
      for (File file : files == null ? new File[0] : files) {
        if (file.isFile()) {
          jars.add(new ZipFile(file));
          urls.add(file.getCanonicalFile().toURI().toString());
        }
      }
    }
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String path, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
    if (loader == null || loader != Jdk.APP && loader.getClass() != URLClassLoader.class) {
      return null;
    }
    URL source = domain.getCodeSource() == null ? null : domain.getCodeSource().getLocation();
    try {
      return source == null || urls.contains(source.toString()) ? null : stock(path, source);
    } catch (IOException | URISyntaxException e) {
      return new byte[1]; // No class file, so the class fails to load. An exception is ignored.
    }
  }

  private byte[] stock(String path, URL source) throws IOException, URISyntaxException {
    for (ZipFile jar : jars) {
      ZipEntry entry = jar.getEntry(path + ".class");
      if (entry != null) {
        File file = new File(source.toURI());
        if (!file.getCanonicalFile().equals(new File(jar.getName()).getCanonicalFile())) {
          replaced.putIfAbsent(file.getPath(), path.replace('/', '.'));
        }
        return Bytes.of(jar.getInputStream(entry));
      }
    }
    return null;
  }

  List<String> notes() {
    List<String> notes = new ArrayList<>();
    for (Map.Entry<String, String> each : replaced.entrySet()) {
      notes.add(
          String.format(
              "Did not run %s, which replaces classes of Tomcat such as %s: "
                  + "Tomcat ran its own. --start runs yours.",
              each.getKey(), each.getValue()));
    }
    return notes;
  }
}

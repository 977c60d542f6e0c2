package wholoaded.probe.files;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.zip.ZipFile;

/** Opens each {@link Root} once, and gives it a location free of any runtime's URL scheme. */
public final class RootCache implements Closeable {
  /** Holds the runtime's own jars. They do not change, so all deployments of a JVM share them. */
  private static final RootCache LASTING = new RootCache();

  private static volatile String runtime;

  private final Map<String, String> aliases = new LinkedHashMap<>();
  private final Map<String, Root> roots = new HashMap<>();
  private final List<ZipFile> open = new ArrayList<>();

  /** Says that this jar, or each jar in this folder, is the runtime's own. */
  public static void keepOpen(File own) throws IOException {
    runtime = slashed(own.getCanonicalFile());
  }

  /** Says that the runtime made {@code copy} from {@code original}, as by unpacking a WAR. */
  public synchronized void alias(File copy, String original) throws IOException {
    aliases.put(slashed(copy.getCanonicalFile()), original.replace(File.separatorChar, '/'));
  }

  /** The location of a URL, or null if its scheme does not name a file. */
  public String locate(URL url) throws IOException {
    String path = path(url);
    return path == null ? null : aliased(path);
  }

  /** The root at a URL, or null if its scheme does not name a file. */
  public synchronized Root at(URL url) throws IOException {
    String key = url.toString();
    if (!roots.containsKey(key)) {
      roots.put(key, open(url));
    }
    return roots.get(key);
  }

  private Root open(URL url) throws IOException {
    String path = path(url);
    if (path == null) {
      return null;
    }
    int end = path.indexOf("!/");
    while (end >= 0 && !new File(path.substring(0, end)).isFile()) {
      end = path.indexOf("!/", end + 1); // A folder's name may end in "!".
    }
    Root root = at(new File(end < 0 ? path : path.substring(0, end)));
    for (String inner : end < 0 ? new String[0] : path.substring(end + 2).split("!/")) {
      root = inside(root, inner);
    }
    return root;
  }

  public synchronized Root at(File file) throws IOException {
    String path = slashed(file.getCanonicalFile());
    if (this != LASTING && runtime != null && (path + "/").startsWith(runtime + "/")) {
      return LASTING.at(file);
    }
    if (!roots.containsKey(path)) {
      String location = aliased(path);
      Callable<byte[]> content = () -> Files.readAllBytes(file.toPath());
      roots.put(
          path,
          file.isFile()
              ? zip(location, file, 0, content)
              : new Root(location, file, null, "", null));
    }
    return roots.get(path);
  }

  /** The nested jar or the folder at a path inside a root. */
  public synchronized Root inside(Root outer, String path) throws IOException {
    String location = outer.below(path);
    if (!roots.containsKey(location)) {
      byte[] jar = outer.read(path);
      if (jar == null) {
        roots.put(location, outer.folder(path));
      } else {
        File file = Files.write(Files.createTempFile("nested", ".jar"), jar).toFile();
        roots.put(location, zip(location, file, ZipFile.OPEN_DELETE, () -> outer.read(path)));
      }
    }
    return roots.get(location);
  }

  /** Adds a root and then, as URLClassLoader does, what its manifest's Class-Path names. */
  public void follow(URL url, List<Root> path) throws IOException {
    Root root = at(url);
    if (root == null || path.contains(root)) {
      return;
    }
    path.add(root);
    for (String name :
        url.getPath().endsWith("/") ? new String[0] : root.header("Class-Path").split(" +")) {
      try {
        if (!name.isEmpty()) {
          follow(URI.create(url.toString()).resolve(name).toURL(), path);
        }
      } catch (IllegalArgumentException | IOException e) {
        continue; // The JDK too passes over what is no URL, or on Windows no path.
      }
    }
  }

  /** Lets go of every file. The cache can be used again, and then sees what has changed. */
  @Override
  public synchronized void close() throws IOException {
    for (ZipFile zip : open) {
      zip.close();
    }
    open.clear();
    roots.clear();
  }

  private Root zip(String location, File file, int mode, Callable<byte[]> content) {
    try {
      ZipFile zip = new ZipFile(file, ZipFile.OPEN_READ | mode);
      open.add(zip);
      return new Root(location, zip, content);
    } catch (IOException e) {
      return new Root(location, null, null, "", String.valueOf(e.getMessage()));
    }
  }

  private synchronized String aliased(String path) {
    for (Map.Entry<String, String> alias : aliases.entrySet()) {
      if ((path + "/").startsWith(alias.getKey() + "/") || path.startsWith(alias.getKey() + "!/")) {
        return alias.getValue() + path.substring(alias.getKey().length());
      }
    }
    return path;
  }

  private static String path(URL url) throws IOException {
    String text = url.toString().replaceFirst("#runtime$", "");
    if (text.matches("(?s)(jar:)?nested:.*")) { // As in jar:nested:/a.jar/!lib/b.jar!/p/X.class
      text = text.replaceFirst("nested:", "file:").replaceFirst("/!", "!/").replace("/!/", "/");
    }
    if (!text.matches("(?s)(jar:)?(war:)?file:.*")) {
      return null;
    }
    if (text.contains("war:file:")) {
      text = text.replaceFirst("\\*/", "!/");
    }
    String encoded = text.substring(text.indexOf("file:") + "file:".length());
    String path =
        URLDecoder.decode(
            encoded.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), "UTF-8");
    return slashed(new File(path.replaceFirst("!?/$", "")));
  }

  private static String slashed(File file) {
    return file.getPath().replace(File.separatorChar, '/');
  }
}

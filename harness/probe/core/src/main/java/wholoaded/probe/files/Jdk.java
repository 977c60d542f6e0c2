package wholoaded.probe.files;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The running JDK's own loaders and files. */
public final class Jdk {
  public static final int RELEASE =
      Integer.parseInt(System.getProperty("java.specification.version").replaceFirst("^1\\.", ""));
  public static final ClassLoader APP = ClassLoader.getSystemClassLoader();
  public static final ClassLoader PLATFORM = APP.getParent();

  /** Sees what the bootstrap loader sees, which has no object of its own. */
  public static final ClassLoader BOOTSTRAP_VIEW = new ClassLoader(null) {};

  private static final Pattern VERSIONED = Pattern.compile("(.*)!/META-INF/versions/\\d+");

  private static final Set<Object> PACKAGES = new HashSet<>();

  private Jdk() {}

  /** The JDK's copy of an entry, the boot class path's included, or null. */
  public static Copy copy(String entry, RootCache rootCache) throws IOException {
    URL url = url(entry);
    if (url == null) {
      return null;
    }
    String location =
        url.getProtocol().equals("jrt") ? "jrt:" + url.getPath() : rootCache.locate(url);
    String root =
        location.substring(0, location.length() - entry.length()).replaceFirst("!?/$", "");
    Matcher versioned = VERSIONED.matcher(root);
    if (entry.endsWith(".class") && versioned.matches()) {
      // The bootstrap loader serves versioned resources, but defines only base classes.
      Root jar = rootCache.at(new File(versioned.group(1)));
      byte[] bytes = jar.read(entry);
      return bytes == null ? null : new Copy(jar.location, jar.location, true, bytes);
    }
    return new Copy(root, root, true, Bytes.of(url));
  }

  /** The loader that has the JDK's copy of an entry; null is the bootstrap loader, or none. */
  public static ClassLoader owner(String entry) {
    if (url(entry) == null || BOOTSTRAP_VIEW.getResource(entry) != null) {
      return null;
    }
    return PLATFORM.getResource(entry) != null ? PLATFORM : APP;
  }

  /** Whether a module that the JVM started with owns the package of this class file. */
  public static boolean isInModule(String entry) throws ReflectiveOperationException {
    return hasPackage(entry.substring(0, Math.max(0, entry.lastIndexOf('/'))).replace('/', '.'));
  }

  /** The same for a package's name. */
  public static synchronized boolean hasPackage(String name) throws ReflectiveOperationException {
    if (RELEASE > 8 && PACKAGES.isEmpty()) {
      Class<?> layer = Class.forName("java.lang.ModuleLayer");
      Method packages = Class.forName("java.lang.Module").getMethod("getPackages");
      Object boot = layer.getMethod("boot").invoke(null);
      for (Object module : (Set<?>) layer.getMethod("modules").invoke(boot)) {
        PACKAGES.addAll((Set<?>) packages.invoke(module));
      }
    }
    return PACKAGES.contains(name);
  }

  public static boolean holds(URL url, String entry) {
    return url.toString().equals(String.valueOf(url(entry)));
  }

  private static URL url(String entry) {
    URL url = PLATFORM.getResource(entry);
    if (url != null) {
      return url;
    }
    url = APP.getResource(entry); // Tools such as javac are modules of the application loader.
    return url != null && url.getProtocol().equals("jrt") ? url : null;
  }
}

package wholoaded.probe.tomcat;

import static wholoaded.probe.inspect.Reflection.field;

import java.net.URL;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.catalina.WebResource;
import org.apache.catalina.WebResourceRoot;
import org.apache.catalina.WebResourceSet;
import org.apache.catalina.loader.WebappClassLoaderBase;
import org.apache.catalina.webresources.AbstractArchiveResourceSet;
import org.apache.catalina.webresources.AbstractResourceSet;
import org.apache.catalina.webresources.JarWarResourceSet;
import org.apache.catalina.webresources.StandardRoot;

/** Reads where a running webapp's loader looks. */
final class WebappPath {
  private static final String CLASSES = "/WEB-INF/classes";

  private WebappPath() {}

  /** The folder or WAR that the webapp runs from, which may be a copy of its docBase. */
  static URL main(WebResourceRoot resources) throws ReflectiveOperationException {
    return ((WebResourceSet) field(StandardRoot.class, "main", resources)).getBaseUrl();
  }

  /** A folder or jar at WEB-INF/classes. */
  static final class Mount {
    final URL url;

    /** It lies in a jar's META-INF/resources, which only {@code getResources} looks into. */
    final boolean isStaticOnly;

    Mount(URL url, boolean isStaticOnly) {
      this.url = url;
      this.isStaticOnly = isStaticOnly;
    }
  }

  /** The folders and jars among its resources, in their order. */
  static List<Mount> mounted(WebResourceRoot resources) throws ReflectiveOperationException {
    // The root of a jar in a packed WAR has the WAR's URL, so its own comes from the listing.
    Iterator<URL> packedJars =
        Arrays.stream(resources.listResources("/WEB-INF/lib"))
            .filter(jar -> jar.isFile() && jar.getName().endsWith(".jar"))
            .map(WebResource::getURL)
            .filter(url -> !url.getProtocol().equals("file"))
            .iterator();
    // Each set is asked, since the root's cache would miss a folder that has just been made.
    List<Mount> path = new ArrayList<>();
    for (Object sets : (List<?>) field(StandardRoot.class, "allResources", resources)) {
      for (Object set : (List<?>) sets) {
        URL url = classesOf((WebResourceSet) set);
        if (url != null) {
          boolean isPacked = set instanceof JarWarResourceSet && packedJars.hasNext();
          path.add(
              new Mount(
                  isPacked ? packedJars.next() : url, ((WebResourceSet) set).getStaticOnly()));
        }
      }
    }
    return path;
  }

  private static URL classesOf(WebResourceSet set) throws ReflectiveOperationException {
    // A jar with a bloom index denies that its own root exists.
    if (set instanceof AbstractArchiveResourceSet
        && field(AbstractResourceSet.class, "webAppMount", set).equals(CLASSES)
        && field(AbstractResourceSet.class, "internalPath", set).equals("")) {
      return set.getBaseUrl();
    }
    WebResource root = set.getResource(CLASSES + "/");
    return root.exists() ? root.getURL() : null;
  }

  /** What was put on the path with {@code addURL}. It is searched last. */
  static List<URL> added(WebappClassLoaderBase loader) throws ReflectiveOperationException {
    List<URL> all = Arrays.asList(loader.getURLs());
    List<?> own = (List<?>) field(WebappClassLoaderBase.class, "localRepositories", loader);
    return all.subList(own.size(), all.size());
  }

  /** Whether the loader has this entry in its cache of misses, and so will not look for it. */
  static boolean hasCachedMiss(ClassLoader loader, String entry)
      throws ReflectiveOperationException {
    try {
      Object misses = field(WebappClassLoaderBase.class, "notFoundClassResources", loader);
      return (Boolean)
          misses.getClass().getMethod("contains", Object.class).invoke(misses, "/" + entry);
    } catch (NoSuchFieldException e) {
      return false; // A release from before that cache.
    }
  }
}

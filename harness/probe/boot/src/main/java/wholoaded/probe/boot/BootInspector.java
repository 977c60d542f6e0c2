package wholoaded.probe.boot;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import wholoaded.probe.files.Jdk;
import wholoaded.probe.files.Root;
import wholoaded.probe.inspect.Inspector;
import wholoaded.probe.inspect.Node;
import wholoaded.probe.inspect.Unit;

/** Knows the launcher's loader, and the nested jars that it leaves out or unpacks. */
final class BootInspector extends Inspector {
  static final String LABEL = "boot";

  private final File archive;

  BootInspector(Unit application, File archive) {
    super(() -> Collections.singletonList(application));
    this.archive = archive;
  }

  Root archive() throws IOException {
    return rootCache.at(archive);
  }

  @Override
  protected String label(ClassLoader loader) {
    return isLaunched(loader) ? LABEL : super.label(loader);
  }

  @Override
  protected void describe(Object key, Node node) throws Exception {
    if (!isLaunched(key)) {
      super.describe(key, node);
      return;
    }
    for (URL url : ((URLClassLoader) key).getURLs()) {
      nameIfUnpacked(url);
    }
    super.describe(key, node);
    node.order = Node.PARENT_FIRST;
    node.isOrdinary = true;
    List<String> compressed = compressedJars((URLClassLoader) key);
    for (String entry : archive().entries("")) {
      String location = archive().below(entry);
      if (compressed.contains(location)) {
        node.roots.removeIf(root -> root.isAt(location));
      }
      if (entry.endsWith(".jar") && node.roots.stream().noneMatch(root -> root.isAt(location))) {
        node.addOffPath(rootCache.inside(archive(), entry));
      }
    }
  }

  /** The nested jars that are on the launcher's path, and that it cannot read in place. */
  List<String> compressedJars(URLClassLoader launched) throws IOException {
    List<String> found = new ArrayList<>();
    String inside = archive().below("");
    for (URL url : launched.getURLs()) {
      String location = url.getProtocol().equals("jar") ? rootCache.locate(url) : "";
      if (location.startsWith(inside)
          && archive().isCompressed(location.substring(inside.length()))) {
        found.add(location);
      }
    }
    return found;
  }

  private boolean isLaunched(Object key) {
    return key != Jdk.APP
        && key instanceof URLClassLoader
        && key.getClass().getName().startsWith("org.springframework.boot.loader.");
  }

  /** The launcher copies a jar that is marked for unpacking into a temporary folder. */
  private void nameIfUnpacked(URL url) throws IOException {
    String location = rootCache.locate(url);
    if (location != null && location.matches(".*-spring-boot-libs-[^/]+/[^/]+")) {
      File copy = new File(location);
      for (String entry : archive().entries("")) {
        if (entry.endsWith("/" + copy.getName())) {
          rootCache.alias(copy, archive().below(entry));
        }
      }
    }
  }
}

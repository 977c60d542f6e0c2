package wholoaded.probe.osgi;

import java.io.IOException;
import java.util.List;
import wholoaded.probe.files.Root;
import wholoaded.probe.files.RootCache;
import wholoaded.probe.inspect.Node;

/**
 * Reads Bundle-ClassPath as the running framework does. Whatever else the header can mean is listed
 * too, as off the path, so that a class is traced to its file on any release.
 */
final class BundlePaths {
  private final RootCache rootCache;
  private final boolean felix;
  private final String devEntries;

  /** {@code devEntries} is the list that Equinox puts ahead of every header, or the empty text. */
  BundlePaths(RootCache rootCache, boolean felix, String devEntries) {
    this.rootCache = rootCache;
    this.felix = felix;
    this.devEntries = devEntries;
  }

  /** {@code parts} are a host and then its fragments. A host's entry may lie in a fragment. */
  void addTo(Node node, List<Root> parts) throws IOException {
    for (int i = 0; i < parts.size(); i++) {
      Root part = parts.get(i);
      String header = part.bundleHeader("Bundle-ClassPath");
      int before = node.path().size();
      for (String clause : (devEntries + "," + (header.isEmpty() ? "." : header)).split(",")) {
        for (String written : clause.split(";")) {
          String entry = written.trim().replace("\"", "");
          boolean understood = !(felix && clause.contains(";"));
          if (entry.equals(".") && understood) {
            node.roots.add(part);
          } else {
            addNested(node, i == 0 ? parts : parts.subList(i, i + 1), entry, understood);
          }
        }
      }
      if (felix && node.path().size() == before) {
        node.roots.add(part); // Felix falls back to the root when it finds no entry.
      }
    }
    for (Root part : parts) {
      node.addOffPath(part);
    }
  }

  private void addNested(Node node, List<Root> holders, String entry, boolean understood)
      throws IOException {
    String path = entry.replaceAll("^/|/$", "");
    for (Root holder : holders) {
      boolean jar = holder.read(path) != null;
      if (!path.matches("\\.?") && (jar || !holder.entries(path + "/").isEmpty())) {
        // Equinox sees a folder that the zip does not list only if it is written with a slash.
        if (understood && (jar || holder.listsFolder(path) || !felix && entry.endsWith("/"))) {
          node.roots.add(rootCache.inside(holder, path));
        } else {
          node.addOffPath(rootCache.inside(holder, path));
        }
        return;
      }
    }
  }
}

package wholoaded.probe.osgi;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import wholoaded.probe.files.Root;
import wholoaded.probe.files.Xml;
import wholoaded.probe.scan.EntryPoints;

/** The classes of a bundle that a framework would call: its activator and its components. */
final class BundleEntryPoints {
  private BundleEntryPoints() {}

  static void find(EntryPoints entries) throws IOException {
    for (Root root : entries.roots) {
      // A library that is nested in a bundle keeps its manifest, but nobody reads that.
      if (!root.location.contains("!/")) {
        entries.add(root.bundleHeader("Bundle-Activator"));
        for (String path : descriptors(root)) {
          for (Xml implementation : entries.elements(root, path, "implementation")) {
            entries.add(implementation.attribute("class"));
          }
        }
      }
    }
  }

  /** The files that Service-Component names. The last segment of a path may hold wildcards. */
  private static List<String> descriptors(Root root) throws IOException {
    List<String> found = new ArrayList<>();
    for (String path : root.bundleHeader("Service-Component").split("\\s*,\\s*")) {
      if (!path.isEmpty()) {
        String quoted = Pattern.quote(path.replaceFirst("^/", "")).replace("*", "\\E[^/]*\\Q");
        Pattern pattern = Pattern.compile(quoted);
        root.entries("").stream()
            .filter(each -> pattern.matcher(each).matches())
            .forEach(found::add);
      }
    }
    return found;
  }
}

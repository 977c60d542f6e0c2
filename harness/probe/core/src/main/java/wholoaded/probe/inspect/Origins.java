package wholoaded.probe.inspect;

import java.io.IOException;
import java.net.URL;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.json.JSONArray;
import org.json.JSONObject;
import wholoaded.probe.files.Bytes;
import wholoaded.probe.files.Copy;
import wholoaded.probe.files.Jdk;
import wholoaded.probe.files.Root;

/** Finds the file that a class or resource came from, and every other copy of it. */
public final class Origins {
  private final Inspector inspector;
  private final Definitions definitions;

  public Origins(Inspector inspector, Definitions definitions) {
    this.inspector = inspector;
    this.definitions = definitions;
  }

  /** The class file for a class name; for an array, that of its elements. */
  public static String entry(String name) {
    String element = name.startsWith("[") ? name.replaceFirst("^\\[+L(.*);$", "$1") : name;
    return element.replace('.', '/') + ".class";
  }

  public JSONObject ofClass(Class<?> type) throws Exception {
    JSONObject answer =
        inspector.nodeOf(type.getClassLoader()).reference().put("class_name", type.getName());
    Copy copy = definedFrom(type);
    return copy == null ? answer : copy.writeTo(answer);
  }

  /** The copy whose bytes the JVM got, or null for a class that no file holds, such as a proxy. */
  public Copy definedFrom(Class<?> type) throws Exception {
    while (type.isArray()) {
      type = type.getComponentType();
    }
    String entry = entry(type.getName());
    ClassLoader loader = type.getClassLoader();
    Root codeSource = codeSource(type);
    if (loader == null
        || (loader == Jdk.APP && codeSource == null && Jdk.owner(entry) == loader)
        || loader == Jdk.PLATFORM) {
      return Jdk.copy(entry, inspector.rootCache);
    }
    List<Root> roots = new ArrayList<>(inspector.nodeOf(loader).roots);
    if (codeSource != null && (inspector.trustsCodeSource(loader) || roots.isEmpty())) {
      roots.add(0, codeSource);
    }
    Copy likeliest = null;
    for (Root root : roots) {
      for (Copy copy : root.copies(entry)) {
        if (definitions.madeFrom(type, Bytes.checksum(copy.bytes))) {
          return copy;
        }
        likeliest = likeliest == null && copy.eligible ? copy : likeliest;
      }
    }
    return likeliest; // Woven on the way, or defined before the probe arrived.
  }

  /**
   * Whether the JVM got the copy with that checksum from this root, which then need not be read.
   */
  public boolean isFrom(Class<?> type, Root root, long checksum) throws IOException {
    return definitions.madeFrom(type, checksum)
        && (!inspector.trustsCodeSource(type.getClassLoader()) || codeSource(type) == root);
  }

  /** The copy of a class that this loader has at that source, or null. */
  public Copy at(ClassLoader loader, String source, String name) throws Exception {
    for (Root root : inspector.nodeOf(loader).roots) {
      if (root.isAt(source)) {
        return root.copies(entry(name)).stream().findFirst().orElse(null);
      }
    }
    return null;
  }

  private Root codeSource(Class<?> type) throws IOException {
    CodeSource source = type.getProtectionDomain().getCodeSource();
    return source == null || source.getLocation() == null
        ? null
        : inspector.rootCache.at(source.getLocation());
  }

  /** A resource has no defining loader, so the loader reported is the one whose path holds it. */
  public JSONObject ofResource(URL url, String entry) throws Exception {
    byte[] bytes = Bytes.of(url);
    Copy jdk = Jdk.holds(url, entry) ? Jdk.copy(entry, inspector.rootCache) : null;
    if (jdk != null && Arrays.equals(bytes, jdk.bytes)) {
      return jdk.writeTo(inspector.nodeOf(Jdk.owner(entry)).reference());
    }
    String location = inspector.rootCache.locate(url);
    List<Node> nodes = new ArrayList<>(inspector.nodes());
    nodes.sort(Comparator.comparing(node -> !inspector.serves(node, url)));
    for (Node node : nodes) {
      for (Root root : node.roots) {
        for (Copy copy : root.copies(entry)) {
          boolean same =
              location == null ? Arrays.equals(bytes, copy.bytes) : copy.isAt(location, entry);
          if (same) {
            return copy.writeTo(node.reference());
          }
        }
      }
    }
    // A folder, or a file outside every known path.
    return new JSONObject().putOpt("source", location).put("sha256", Bytes.sha256(bytes));
  }

  public JSONArray copies(String entry) throws Exception {
    JSONArray copies = new JSONArray();
    Copy jdk = Jdk.copy(entry, inspector.rootCache);
    if (jdk != null) {
      copies.put(jdk.toJson().put("node", inspector.nodeOf(Jdk.owner(entry)).id));
    }
    for (Node node : inspector.nodes()) {
      for (Root root : node.roots) {
        for (Copy copy : root.copies(entry)) {
          copies.put(copy.toJson().put("node", node.id));
        }
      }
    }
    return copies;
  }
}

package wholoaded.probe.tomcat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.tomcat.JarScanFilter;
import org.apache.tomcat.JarScanType;
import wholoaded.probe.files.Root;
import wholoaded.probe.files.Xml;

/** The tag library descriptors that a webapp's pages can use. */
final class TagLibraries {
  /** One descriptor. {@code source} is its jar or webapp, and {@code files} has its tag files. */
  static final class Library {
    final Xml xml;
    final String path;
    final String source;
    final Page.Files files;

    Library(Xml xml, String path, String source, Page.Files files) {
      this.xml = xml;
      this.path = path;
      this.source = source;
      this.files = files;
    }

    /** The text of each element of these names. */
    List<String> texts(String... names) {
      List<String> texts = new ArrayList<>();
      xml.all(names).forEach(each -> texts.add(each.text()));
      texts.removeIf(String::isEmpty);
      return texts;
    }

    /** The text of the element called {@code part} in the tag or function of this name, or null. */
    String part(String name, String... part) {
      for (Xml each : xml.all("tag", "tag-file", "function")) {
        List<Xml> names = each.all("name"); // Its own comes before those of its attributes.
        if (!names.isEmpty() && names.get(0).text().equals(name) && !each.all(part).isEmpty()) {
          return each.all(part).get(0).text();
        }
      }
      return null;
    }
  }

  /** The listeners of all of them, which Tomcat starts whether a page uses the library or not. */
  final List<String> listeners = new ArrayList<>();

  private final WebappUnit webapp;
  private final Root content;
  private final List<Root> roots;
  private final List<String> notes;
  private final Map<String, Library> byUri = new HashMap<>();
  private boolean hasUnreadable;

  /** {@code roots} are the jars and folders that the webapp sees. The first for a URI has it. */
  TagLibraries(
      WebappUnit webapp,
      Root content,
      List<String> paths,
      WebDescriptor descriptor,
      List<Root> roots,
      List<String> notes)
      throws IOException {
    this.webapp = webapp;
    this.content = content;
    this.roots = roots;
    this.notes = notes;
    for (Map.Entry<String, String> each : descriptor.xml.getTaglibs().entrySet()) {
      Library library = at(Page.resolve(WebDescriptor.PATH, each.getValue()));
      if (library != null) {
        byUri.put(each.getKey(), library);
        add(library);
      }
    }
    for (String path : paths) {
      if (path.startsWith("/WEB-INF/") && path.endsWith(".tld")) {
        add(at(path));
      }
    }
    JarScanFilter filter = webapp.context.getJarScanner().getJarScanFilter();
    for (Root root : roots) {
      if (filter.check(JarScanType.TLD, WebDescriptor.jarName(root.location))) {
        for (String path : root.resources()) {
          if (path.startsWith("META-INF/") && path.endsWith(".tld")) {
            add(in(root, path));
          }
        }
      }
    }
  }

  /** The library that a page means by this URI, or null. */
  Library find(String uri, Page page) throws IOException {
    if (byUri.containsKey(uri) || uri.contains(":")) {
      return byUri.get(uri);
    }
    return at(Page.resolve(page.path, uri));
  }

  /** Whether a library that was not found is surely not there. */
  boolean areAllKnown() {
    return !hasUnreadable;
  }

  private void add(Library library) {
    if (library != null) {
      library.texts("uri").forEach(uri -> byUri.putIfAbsent(uri, library));
      listeners.addAll(library.texts("listener-class"));
    }
  }

  private Library at(String path) throws IOException {
    if (!path.endsWith(".jar")) {
      return read(path, content.location, webapp::read);
    }
    for (Root root : roots) {
      if (root.location.endsWith(path)) {
        return in(root, "META-INF/taglib.tld");
      }
    }
    return null;
  }

  private Library in(Root root, String path) throws IOException {
    return read("/" + path, root.location, each -> root.read(each.substring(1)));
  }

  private Library read(String path, String source, Page.Files files) throws IOException {
    byte[] text = files.read(path);
    try {
      return text == null ? null : new Library(Xml.parse(text), path.substring(1), source, files);
    } catch (IOException e) {
      notes.add("Could not read " + path.substring(1) + " in " + source + ": " + e.getMessage());
      hasUnreadable = true;
      return null;
    }
  }
}

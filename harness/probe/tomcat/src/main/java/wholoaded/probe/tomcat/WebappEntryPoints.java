package wholoaded.probe.tomcat;

import java.io.IOException;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import wholoaded.probe.files.Root;
import wholoaded.probe.files.Xml;
import wholoaded.probe.scan.ClassFile;
import wholoaded.probe.scan.EntryPoints;

/** The classes of a webapp that Tomcat would call, and all in WEB-INF/classes. */
final class WebappEntryPoints {
  private static final String[] ELEMENTS = {"servlet-class", "filter-class", "listener-class"};
  private static final String[] ANNOTATIONS = {"WebServlet", "WebFilter", "WebListener"};

  private WebappEntryPoints() {}

  /** {@code content} is the WAR or its folder, and {@code ee} is javax or jakarta. */
  static void find(EntryPoints entries, Root content, String ee) throws IOException {
    Set<String> ownJars = ownJars(content, entries.roots);
    for (Xml element : entries.elements(content, "WEB-INF/web.xml", ELEMENTS)) {
      ClassFile file = entries.file(element.text());
      // web.xml names frameworks' servlets too, and those are full of optional integrations.
      if (file != null && ownJars.contains(file.source)) {
        entries.addOwn(element.text());
      } else {
        entries.add(element.text());
      }
    }
    for (Root root : entries.roots) {
      for (Xml element : entries.elements(root, "META-INF/web-fragment.xml", ELEMENTS)) {
        entries.add(element.text());
      }
    }
    entries.providers(ee + ".servlet.ServletContainerInitializer").forEach(entries::add);
    for (ClassFile file : entries.files()) {
      if (file.source.endsWith("/WEB-INF/classes")) {
        entries.addOwn(file);
      }
      for (String annotation : ANNOTATIONS) {
        if (file.hasAnnotation(ee + ".servlet.annotation." + annotation)) {
          entries.add(file.name);
        }
      }
    }
  }

  /** The locations of the jars that share a Maven group with the WAR. */
  private static Set<String> ownJars(Root content, List<Root> roots) throws IOException {
    Set<String> groups = mavenGroups(content);
    Set<String> own = new HashSet<>();
    for (Root root : roots) {
      if (!groups.isEmpty() && !Collections.disjoint(groups, mavenGroups(root))) {
        own.add(root.location);
      }
    }
    return own;
  }

  /** The groups of the Maven projects that an archive says it was built from. */
  private static Set<String> mavenGroups(Root root) throws IOException {
    return root.entries("META-INF/maven/").stream()
        .map(entry -> entry.split("/")[2])
        .collect(Collectors.toSet());
  }
}

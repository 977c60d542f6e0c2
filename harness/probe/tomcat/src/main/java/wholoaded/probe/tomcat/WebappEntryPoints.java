package wholoaded.probe.tomcat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import wholoaded.probe.files.Root;
import wholoaded.probe.files.Xml;
import wholoaded.probe.scan.EntryPoints;
import wholoaded.probe.scan.index.ClassFile;

/** The classes of a webapp that Tomcat would call, and all in WEB-INF/classes. */
final class WebappEntryPoints {
  static final String INITIALIZER = ".servlet.ServletContainerInitializer";

  /** The annotations for which Tomcat makes an instance, each without javax or jakarta. */
  static final List<String> ANNOTATIONS =
      Arrays.asList(
          ".servlet.annotation.WebServlet",
          ".servlet.annotation.WebFilter",
          ".servlet.annotation.WebListener",
          ".websocket.server.ServerEndpoint");

  /** Parameters whose class a framework cannot start without. */
  private static final List<String> CLASS_PARAMETERS =
      Arrays.asList(
          "javax.ws.rs.Application", // The JAX-RS specification.
          "jakarta.ws.rs.Application",
          "contextClass", // Spring's ContextLoader and FrameworkServlet.
          "contextInitializerClasses",
          "applicationClassName"); // Wicket's ContextParamWebApplicationFactory.

  private static final String HANDLES_TYPES = ".servlet.annotation.HandlesTypes";
  private static final String[] ELEMENTS = {"servlet-class", "filter-class", "listener-class"};
  private static final String WEB_XML = WebDescriptor.PATH.substring(1);

  private WebappEntryPoints() {}

  /**
   * {@code content} is the WAR or its folder, and {@code ee} is javax or jakarta. Returns the
   * servlets, filters, listeners and endpoints, which Tomcat itself makes.
   */
  static Set<String> find(EntryPoints entries, Root content, WebDescriptor descriptor, String ee)
      throws IOException {
    Set<String> components = new TreeSet<>(descriptor.components());
    if (descriptor.isPartial) {
      entries.notes.add(
          "Took only the classes from "
              + content.below(WEB_XML)
              + ", and no web fragment: it needs a variable or an external entity.");
      for (Xml element : entries.elements(content, WEB_XML, ELEMENTS)) {
        components.add(element.text());
      }
      components.removeIf(name -> name.contains("${"));
    }
    List<String> declared = new ArrayList<>(components);
    declared.addAll(inParameters(entries, content, descriptor));
    Set<String> ownJars = ownJars(content, entries.roots);
    for (String name : declared) {
      ClassFile file = entries.file(name);
      // web.xml names frameworks' servlets too, and those are full of optional integrations.
      if (file != null && ownJars.contains(file.source)) {
        entries.addOwn(name);
      } else {
        entries.add(name);
      }
    }
    List<Root> listers =
        entries.roots.stream().filter(descriptor::initializes).collect(Collectors.toList());
    List<String> initializers = entries.providers(ee + INITIALIZER, listers);
    initializers.forEach(entries::add);
    for (ClassFile file : entries.files()) {
      if (file.source.endsWith("/WEB-INF/classes")) {
        entries.addOwn(file);
      }
      for (String annotation : ANNOTATIONS) {
        if (file.hasAnnotation(ee + annotation) && descriptor.scans(file.source)) {
          entries.add(file.name);
          components.add(file.name);
        }
      }
    }
    for (String name : initializers) {
      if (entries.file(name) != null) { // It is handed the webapp's classes of these types.
        entries.file(name).listedBy(ee + HANDLES_TYPES).forEach(entries::addImplementations);
      }
    }
    return components;
  }

  /** The webapp's classes that are the value of a parameter, or the name of a JAX-RS servlet. */
  private static List<String> inParameters(
      EntryPoints entries, Root content, WebDescriptor descriptor) {
    List<String> names = new ArrayList<>(descriptor.xml.getServlets().keySet());
    for (Map.Entry<String, String> parameter : descriptor.parameters()) {
      for (String word : parameter.getValue().split("[\\s,;]+")) {
        names.add(word);
        if (CLASS_PARAMETERS.contains(parameter.getKey()) && word.matches("\\w+(\\.[\\w$]+)+")) {
          entries.require(word, WEB_XML, content.location);
        }
      }
    }
    names.removeIf(name -> name == null || entries.file(name) == null);
    return names;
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

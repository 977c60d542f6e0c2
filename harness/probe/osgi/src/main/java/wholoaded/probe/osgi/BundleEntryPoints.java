package wholoaded.probe.osgi;

import static org.osgi.framework.namespace.PackageNamespace.PACKAGE_NAMESPACE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.osgi.framework.Bundle;
import org.osgi.framework.wiring.BundleRequirement;
import org.osgi.framework.wiring.BundleRevision;
import wholoaded.probe.files.Xml;
import wholoaded.probe.inspect.Thrown;
import wholoaded.probe.scan.EntryPoints;
import wholoaded.probe.scan.index.ClassFile;

/** The classes of a bundle that the framework or an extender would make and call. */
final class BundleEntryPoints {
  private static final String[] COMPONENT_METHODS = {"activate", "deactivate", "modified"};
  private static final String[] REFERENCE_METHODS = {"bind", "unbind", "updated"};

  private final Bundle bundle;
  private final Descriptors descriptors;
  private final EntryPoints entries;

  BundleEntryPoints(Bundle bundle, Descriptors descriptors, EntryPoints entries) {
    this.bundle = bundle;
    this.descriptors = descriptors;
    this.entries = entries;
  }

  void find() {
    add(descriptors.header("Bundle-Activator"));
    descriptors.components().forEach(this::addComponents);
    descriptors.blueprints().forEach(this::addBeans);
    for (Xml webXml : descriptors.webXml().values()) {
      for (Xml named : webXml.all("servlet-class", "filter-class", "listener-class")) {
        if (entries.file(named.text()) != null) { // The web container supplies others.
          add(named.text());
        }
      }
    }
  }

  private void add(String name) {
    if (isAllOwnCode(entries.file(name))) {
      entries.addOwn(name);
    } else {
      entries.add(name);
    }
  }

  /**
   * Whether all that shares a jar with this class is meant to run. It is not in a bundle that has
   * libraries copied into it, or that says it can do without some package.
   */
  private boolean isAllOwnCode(ClassFile entry) {
    if (entry == null || !optionalImports().isEmpty()) {
      return false;
    }
    String project = entry.name.replaceFirst("^((?:[^.]+\\.){0,3}).*", "$1");
    return entries.files().stream()
        .allMatch(each -> !each.source.equals(entry.source) || each.name.startsWith(project));
  }

  private void addComponents(String path, Xml document) {
    List<Xml> components = document.all("component");
    for (Xml component : components.isEmpty() ? Arrays.asList(document) : components) {
      if (component.attribute("enabled").equals("false") || awaitsAnOption(component)) {
        continue;
      }
      for (Xml implementation : component.all("implementation")) {
        String name = implementation.attribute("class");
        add(name);
        addMethods(name, component, COMPONENT_METHODS);
        component.all("reference").forEach(each -> addMethods(name, each, REFERENCE_METHODS));
      }
    }
  }

  private void addMethods(String name, Xml element, String[] attributes) {
    for (String attribute : attributes) {
      if (!name.isEmpty() && !element.attribute(attribute).isEmpty()) {
        entries.addMethod(name, element.attribute(attribute));
      }
    }
  }

  /** Such a component is made only once a package is there that the bundle can do without. */
  private boolean awaitsAnOption(Xml component) {
    List<Xml> services = new ArrayList<>(component.all("reference"));
    services.removeIf(reference -> reference.attribute("cardinality").startsWith("0"));
    if (!component.attribute("immediate").equals("true")) {
      services.addAll(component.all("provide"));
    }
    return services.stream().anyMatch(each -> isAbsentOption(each.attribute("interface")));
  }

  private void addBeans(String path, Xml document) {
    for (Xml bean : document.all("bean")) {
      String name = className(bean.attribute("class"));
      String activation = bean.attribute("activation");
      activation = activation.isEmpty() ? document.attribute("default-activation") : activation;
      boolean isMade = !activation.equals("lazy") && bean.attribute("factory-method").isEmpty();
      if (isMade && entries.file(name) != null) {
        add(name);
      } else if (!name.isEmpty() && (isMade || !isAbsentOption(name))) {
        entries.require(name, path, descriptors.source);
      }
    }
    for (Xml reference : document.all("reference", "reference-list")) {
      String name = className(reference.attribute("interface"));
      if (!name.isEmpty() && !isAbsentOption(name)) {
        entries.require(name, path, descriptors.source);
      }
    }
  }

  /** Without type arguments. Empty if it is not known until a placeholder has been filled in. */
  private static String className(String written) {
    String name = written.replaceFirst("<.*", "");
    return name.matches("[\\p{javaJavaIdentifierPart}.]+") ? name : "";
  }

  /** Whether the class does not load, and its package is imported optionally or dynamically. */
  private boolean isAbsentOption(String name) {
    String filter = PACKAGE_NAMESPACE + "=" + name.replaceFirst("\\.[^.]*$", "") + ")";
    return optionalImports().stream().anyMatch(each -> each.contains(filter) || each.contains("*"))
        && Thrown.attempt(() -> bundle.loadClass(name)) instanceof Throwable;
  }

  /** The filters of the imports that are optional or dynamic. */
  private List<String> optionalImports() {
    List<String> filters = new ArrayList<>();
    for (BundleRequirement each :
        bundle.adapt(BundleRevision.class).getDeclaredRequirements(PACKAGE_NAMESPACE)) {
      Map<String, String> directives = each.getDirectives();
      if (directives.getOrDefault("resolution", "").matches("optional|dynamic")) {
        filters.add(directives.getOrDefault("filter", ""));
      }
    }
    return filters;
  }
}

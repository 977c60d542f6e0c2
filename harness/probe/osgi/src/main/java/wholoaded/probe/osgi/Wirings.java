package wholoaded.probe.osgi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.osgi.framework.wiring.BundleRevision.BUNDLE_NAMESPACE;
import static org.osgi.framework.wiring.BundleRevision.HOST_NAMESPACE;
import static org.osgi.framework.wiring.BundleRevision.PACKAGE_NAMESPACE;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.json.JSONArray;
import org.json.JSONObject;
import org.osgi.framework.Bundle;
import org.osgi.framework.wiring.BundleCapability;
import org.osgi.framework.wiring.BundleRequirement;
import org.osgi.framework.wiring.BundleRevision;
import org.osgi.framework.wiring.BundleWire;
import org.osgi.framework.wiring.BundleWiring;
import wholoaded.probe.files.Root;
import wholoaded.probe.inspect.Node;

/** Reads a bundle revision's real wiring into a {@link Node}. */
final class Wirings {
  private static final List<String> IMPLIED =
      Arrays.asList(PACKAGE_NAMESPACE, "version", "bundle-symbolic-name", "bundle-version");

  private final OsgiInspector inspector;
  private final BundlePaths paths;
  private final Map<BundleRevision, File> files = new IdentityHashMap<>();
  private final Map<BundleRevision, String> names = new IdentityHashMap<>();

  Wirings(OsgiInspector inspector, BundlePaths paths) {
    this.inspector = inspector;
    this.paths = paths;
  }

  /** Records the file that a unit's current revision was made from. */
  void remember(BundleUnit unit, File file) {
    files.put((BundleRevision) unit.key(), file);
    names.put((BundleRevision) unit.key(), unit.name());
  }

  List<BundleRevision> revisionsOf(Bundle bundle) {
    return files.keySet().stream()
        .filter(each -> each.getBundle() == bundle)
        .collect(Collectors.toList());
  }

  static String state(Bundle bundle) {
    String[] states = {"UNINSTALLED", "INSTALLED", "RESOLVED", "STARTING", "STOPPING", "ACTIVE"};
    return states[Integer.numberOfTrailingZeros(bundle.getState())];
  }

  void describe(BundleRevision revision, Node node) throws Exception {
    BundleWiring wiring = revision.getWiring();
    boolean system = revision.getBundle().getBundleId() == 0;
    boolean fragment = (revision.getTypes() & BundleRevision.TYPE_FRAGMENT) != 0;
    node.label = "bundle:" + names.getOrDefault(revision, "system.bundle");
    node.order = system ? "system-bundle" : fragment ? "fragment" : "bundle";
    node.facts.put("bundle", revision.getBundle().getBundleId()).put("resolved", wiring != null);
    List<BundleCapability> declared = revision.getDeclaredCapabilities(PACKAGE_NAMESPACE);
    node.facts.put(
        "exports", exports(wiring == null ? declared : wiring.getCapabilities(PACKAGE_NAMESPACE)));
    node.facts.put(
        "capabilities",
        generic(
            wiring == null
                ? revision.getDeclaredCapabilities(null)
                : wiring.getCapabilities(null)));
    if (system) {
      node.parent = inspector.nodeOf(inspector.named.get("framework")).id;
      return;
    }
    List<BundleRevision> parts = fragments(wiring);
    parts.add(0, revision);
    if (!fragment || wiring == null) { // An attached fragment's content is its host's.
      paths.addTo(node, roots(parts));
    }
    Root root = inspector.rootCache.at(files.get(revision));
    node.facts.put("buddies", root.bundleHeader("Eclipse-BuddyPolicy"));
    node.facts.put("buddy_of", root.bundleHeader("Eclipse-RegisterBuddy"));
    node.facts.put("singleton", isSingleton(revision));
    node.facts.put("pom_properties", mavenFiles(root, "pom.properties"));
    if (wiring == null) {
      node.facts.put("poms", mavenFiles(root, "pom.xml"));
    }
    Mediation.describe(roots(parts), node.facts);
    node.facts.put("declares", exports(declared));
    node.facts.put("requirements", requirements(parts, wiring == null));
    node.facts.put("wires", wiring == null ? new JSONArray() : wires(wiring));
  }

  /** An extension can resolve though the framework has not {@code joined} it to its loader. */
  void addExtensions(BundleWiring system, Node node, boolean joined) throws IOException {
    List<Root> extensions = roots(fragments(system));
    if (joined) {
      paths.addTo(node, extensions);
    } else {
      extensions.forEach(node::addOffPath);
    }
  }

  private List<BundleRevision> fragments(BundleWiring wiring) {
    List<BundleRevision> fragments = new ArrayList<>();
    for (BundleWire wire :
        orNone(wiring == null ? null : wiring.getProvidedWires(HOST_NAMESPACE))) {
      if (files.containsKey(wire.getRequirer())) {
        fragments.add(wire.getRequirer());
      }
    }
    fragments.sort(Comparator.comparing(BundleRevision::getBundle));
    return fragments;
  }

  private List<Root> roots(List<BundleRevision> parts) throws IOException {
    List<Root> roots = new ArrayList<>();
    for (BundleRevision part : parts) {
      roots.add(inspector.rootCache.at(files.get(part)));
    }
    return roots;
  }

  private static JSONArray exports(List<BundleCapability> capabilities) {
    JSONArray exports = new JSONArray();
    for (BundleCapability export : orNone(capabilities)) {
      exports.put(
          new JSONObject()
              .put("package", export.getAttributes().get(PACKAGE_NAMESPACE))
              .put("version", String.valueOf(export.getAttributes().get("version")))
              .put("attributes", attributes(export))
              .putOpt("uses", export.getDirectives().get("uses"))
              .putOpt("mandatory", export.getDirectives().get("mandatory"))
              .putOpt("include", export.getDirectives().get("include"))
              .putOpt("exclude", export.getDirectives().get("exclude")));
    }
    return exports;
  }

  /** The capabilities of Provide-Capability, and the framework's execution environments. */
  private static JSONArray generic(List<BundleCapability> capabilities) {
    JSONArray generic = new JSONArray();
    for (BundleCapability each : orNone(capabilities)) {
      if (!each.getNamespace().startsWith("osgi.wiring.")) {
        generic.put(
            new JSONObject()
                .put("namespace", each.getNamespace())
                .put("attributes", attributes(each)));
      }
    }
    return generic;
  }

  /** Without those that the framework gives every export. */
  private static JSONObject attributes(BundleCapability capability) {
    JSONObject attributes = new JSONObject();
    capability
        .getAttributes()
        .forEach((name, value) -> attributes.put(name, String.valueOf(value)));
    if (capability.getNamespace().equals(PACKAGE_NAMESPACE)) {
      IMPLIED.forEach(attributes::remove);
    }
    return attributes;
  }

  private static boolean isSingleton(BundleRevision revision) {
    return revision.getDeclaredCapabilities("osgi.identity").stream()
        .anyMatch(each -> "true".equals(each.getDirectives().get("singleton")));
  }

  /** The texts of the files with this name that Maven has put in the jar. */
  private static JSONArray mavenFiles(Root root, String name) throws IOException {
    JSONArray texts = new JSONArray();
    for (String path : root.resources()) {
      byte[] content =
          path.startsWith("META-INF/maven/") && path.endsWith("/" + name) ? root.read(path) : null;
      if (content != null) {
        texts.put(new String(content, UTF_8));
      }
    }
    return texts;
  }

  /** The declared requirements; for an unresolved bundle, with the nodes that could meet each. */
  private JSONArray requirements(List<BundleRevision> parts, boolean withCandidates) {
    JSONArray requirements = new JSONArray();
    for (BundleRevision part : parts) {
      for (BundleRequirement requirement : part.getDeclaredRequirements(null)) {
        Map<String, String> directives = requirement.getDirectives();
        if (directives.getOrDefault("effective", "resolve").equals("resolve")) {
          requirements.put(
              new JSONObject()
                  .put("namespace", requirement.getNamespace())
                  .put("filter", directives.getOrDefault("filter", ""))
                  .put("resolution", directives.getOrDefault("resolution", "mandatory"))
                  .put("reexport", "reexport".equals(directives.get("visibility")))
                  .put("candidates", withCandidates ? candidates(requirement) : new JSONArray()));
        }
      }
    }
    return requirements;
  }

  private JSONArray candidates(BundleRequirement requirement) {
    JSONArray candidates = new JSONArray();
    providers(requirement).forEach(each -> candidates.put(inspector.id(each)));
    return candidates;
  }

  /** The revisions with a capability that the framework says matches. */
  List<BundleRevision> providers(BundleRequirement requirement) {
    List<BundleRevision> providers = new ArrayList<>();
    for (Object key : inspector.keys()) {
      if (key instanceof BundleRevision) {
        BundleRevision other = (BundleRevision) key;
        List<BundleCapability> offers =
            new ArrayList<>(other.getDeclaredCapabilities(requirement.getNamespace()));
        if (other.getWiring() != null) {
          offers.addAll(orNone(other.getWiring().getCapabilities(requirement.getNamespace())));
        }
        if (offers.stream().anyMatch(requirement::matches)) {
          providers.add(other);
        }
      }
    }
    return providers;
  }

  private JSONArray wires(BundleWiring wiring) throws Exception {
    JSONArray wires = new JSONArray();
    for (BundleWire wire : orNone(wiring.getRequiredWires(null))) {
      String namespace = wire.getCapability().getNamespace();
      if (namespace.equals(PACKAGE_NAMESPACE) || namespace.equals(BUNDLE_NAMESPACE)) {
        Map<String, String> directives = wire.getRequirement().getDirectives();
        wires.put(
            new JSONObject()
                .putOpt("package", wire.getCapability().getAttributes().get(PACKAGE_NAMESPACE))
                .put("provider", inspector.node(wire.getProvider()).id)
                .putOpt("include", wire.getCapability().getDirectives().get("include"))
                .putOpt("exclude", wire.getCapability().getDirectives().get("exclude"))
                .put("dynamic", "dynamic".equals(directives.get("resolution")))
                .put("reexport", "reexport".equals(directives.get("visibility"))));
      }
    }
    return wires;
  }

  /** A wiring that is no longer in use answers null to everything. */
  private static <T> List<T> orNone(List<T> list) {
    return list == null ? Collections.emptyList() : list;
  }
}

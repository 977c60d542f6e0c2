package wholoaded.probe.osgi;

import java.io.File;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.stream.Collectors;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleReference;
import org.osgi.framework.wiring.BundleRevision;
import org.osgi.framework.wiring.BundleWiring;
import wholoaded.probe.inspect.Inspector;
import wholoaded.probe.inspect.Node;

/** Knows the bundles of a running framework. A bundle's key is its revision. */
final class OsgiInspector extends Inspector {
  private static final String[] SWITCHES = {
    "org.osgi.framework.bootdelegation",
    "org.osgi.framework.bundle.parent",
    "osgi.parentClassloader",
    "osgi.compatibility.bootdelegation",
    "osgi.context.bootdelegation",
    "osgi.dev",
    "osgi.hook.configurators.include",
    "felix.bootdelegation.implicit",
  };

  final Wirings wirings;
  private final Bundle framework;
  private final ClassLoader frameworkLoader;
  private final File storage;
  private final Collection<BundleUnit> bundles;
  private final Map<ClassLoader, BundleRevision> revisions = new WeakHashMap<>();
  private final Map<String, String> settings = new HashMap<>();

  /** {@code configuration} is what the framework was made with; {@code bundles} may change. */
  OsgiInspector(
      Bundle framework, Map<String, String> configuration, Collection<BundleUnit> bundles) {
    super(() -> bundles.stream().filter(BundleUnit::canBeAsked).collect(Collectors.toList()));
    this.framework = framework;
    this.bundles = bundles;
    frameworkLoader = framework.getClass().getClassLoader();
    storage = new File(configuration.get("org.osgi.framework.storage"));
    named.put("framework", frameworkLoader);
    boolean felix = framework.getSymbolicName().contains("felix");
    readSwitches(configuration, felix);
    String devEntries = felix ? "" : settings.getOrDefault("osgi.dev", "");
    wirings = new Wirings(this, new BundlePaths(rootCache, felix, devEntries));
  }

  private void readSwitches(Map<String, String> configuration, boolean felix) {
    // getProperty falls back to the system properties even where the framework ignores them.
    boolean all = !felix && "true".equals(configuration.get("osgi.framework.useSystemProperties"));
    for (String key : SWITCHES) {
      String value = framework.getBundleContext().getProperty(key);
      if (value != null && (all || configuration.containsKey(key))) {
        settings.put(key, value);
      }
    }
    boolean listed = frameworkLoader.getResource("hookconfigurators.properties") != null;
    boolean hooked = !felix && (listed || settings.containsKey("osgi.hook.configurators.include"));
    settings.put("hooked", String.valueOf(hooked));
  }

  @Override
  public Map<String, String> settings() {
    return settings;
  }

  @Override
  protected List<Object> keys() {
    List<Object> keys = new ArrayList<>();
    keys.add(framework.adapt(BundleRevision.class));
    for (BundleUnit unit : bundles) {
      if (unit.bundle != null || unit.refusal != null) {
        keys.add(unit.key());
      }
    }
    return keys;
  }

  @Override
  public synchronized Object keyOf(ClassLoader loader) {
    if (!(loader instanceof BundleReference) || named.containsValue(loader)) {
      return super.keyOf(loader);
    }
    if (!revisions.containsKey(loader)) {
      for (BundleRevision revision : wirings.revisionsOf(((BundleReference) loader).getBundle())) {
        BundleWiring wiring = revision.getWiring();
        if (wiring != null && wiring.getClassLoader() == loader) {
          revisions.put(loader, revision);
        }
      }
    }
    return revisions.containsKey(loader) ? revisions.get(loader) : loader;
  }

  @Override
  protected int wireCount() {
    int count = 0;
    for (Bundle bundle : framework.getBundleContext().getBundles()) {
      BundleWiring wiring = bundle.adapt(BundleWiring.class);
      count += wiring == null ? 0 : 1 + wiring.getRequiredWires(null).size();
    }
    return count;
  }

  @Override
  protected void describe(Object key, Node node) throws Exception {
    if (key instanceof BundleRevision) {
      wirings.describe((BundleRevision) key, node);
      return;
    }
    super.describe(key, node);
    if (key == frameworkLoader) {
      // The framework adds its own copies of extension bundles; report the files they came from.
      String copies = rootCache.at(storage).location;
      boolean joined = node.roots.removeIf(root -> root.location.startsWith(copies));
      // The application loader does not tell what has been appended to it.
      wirings.addExtensions(
          framework.adapt(BundleWiring.class), node, joined || key == named.get("app"));
    }
  }

  @Override
  protected boolean trustsCodeSource(ClassLoader loader) {
    return !(loader instanceof BundleReference) && loader != frameworkLoader;
  }

  /**
   * Felix writes {@code bundle://UUID_ID.REVISION:n/}, Equinox {@code bundleresource://ID.fwk…}.
   */
  @Override
  protected boolean serves(Node node, URL url) {
    return String.valueOf(url.getHost())
        .matches("(.*_)?" + node.facts.optLong("bundle", -1) + "\\..*");
  }
}

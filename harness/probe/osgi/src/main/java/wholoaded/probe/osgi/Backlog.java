package wholoaded.probe.osgi;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleEvent;
import org.osgi.framework.SynchronousBundleListener;
import org.osgi.framework.wiring.BundleRequirement;
import org.osgi.framework.wiring.BundleRevision;

/**
 * The bundles that are left when a framework has been told to resolve all. One conflict can make it
 * give up on every bundle, so they are tried again one by one.
 */
final class Backlog {
  /** How many links of a chain are worth the framework's wording them. */
  private static final int NEAR = 10;

  /** For each mandatory requirement of each bundle, the bundles that could meet it. */
  private final Map<Bundle, List<Set<Bundle>>> needs = new LinkedHashMap<>();

  /** Those that have failed, and those that cannot do without them. */
  private Set<Bundle> failed;

  private Set<Bundle> waiting;
  private Set<Bundle> near;

  /** Once a bundle has come, gone or changed, any of them may resolve. */
  private volatile boolean isOutdated;

  Backlog(Bundle[] bundles, Wirings wirings) {
    for (Bundle bundle : bundles) {
      if (isUnresolved(bundle)) {
        needs.put(bundle, new ArrayList<>());
        for (BundleRequirement each :
            bundle.adapt(BundleRevision.class).getDeclaredRequirements(null)) {
          if (isMandatory(each)) {
            Set<Bundle> providers = new HashSet<>();
            wirings.providers(each).forEach(provider -> providers.add(provider.getBundle()));
            needs.get(bundle).add(providers);
          }
        }
      }
    }
  }

  /** In the order of installation, but for those that cannot succeed. */
  void resolveEach(BundleContext framework) {
    failed = behind(Collections.emptySet());
    Set<Bundle> visited = new HashSet<>();
    for (Bundle bundle : needs.keySet()) {
      attempt(bundle);
      if (failed.contains(bundle)) {
        attemptProviders(bundle, visited);
      }
    }
    findWaiting();
    int changes = BundleEvent.INSTALLED | BundleEvent.UPDATED | BundleEvent.UNINSTALLED;
    SynchronousBundleListener listener = event -> isOutdated |= (event.getType() & changes) != 0;
    framework.addBundleListener(listener);
  }

  /** Whether it only waits for another which has failed by itself. */
  boolean waits(Bundle bundle) {
    return !isOutdated && waiting.contains(bundle);
  }

  /** Whether it does so at the end of a long chain. */
  boolean waitsFarBehind(Bundle bundle) {
    return waits(bundle) && !near.contains(bundle);
  }

  /** The furthest comes first, since its failure settles the whole chain. */
  private void attemptProviders(Bundle bundle, Set<Bundle> visited) {
    for (Set<Bundle> providers : needs.get(bundle)) {
      Bundle only = providers.size() == 1 ? providers.iterator().next() : bundle;
      if (isUnresolved(only) && visited.add(only)) {
        attemptProviders(only, visited);
        attempt(only);
      }
    }
  }

  /** By loading a class, since Equinox's resolveBundles would give up on all again. */
  private void attempt(Bundle bundle) {
    boolean isFragment = bundle.getHeaders("").get("Fragment-Host") != null;
    if (isUnresolved(bundle) && !isFragment && !failed.contains(bundle)) {
      try {
        bundle.loadClass("java.lang.Object");
      } catch (ClassNotFoundException e) {
        failed.add(bundle);
        failed = behind(failed);
      }
    }
  }

  private void findWaiting() {
    Set<Bundle> roots = new HashSet<>();
    for (Bundle bundle : needs.keySet()) {
      if (isUnresolved(bundle)
          && needs.get(bundle).stream().noneMatch(each -> areAllUnresolved(bundle, each))) {
        roots.add(bundle);
      }
    }
    near = behind(roots, NEAR);
    waiting = behind(roots);
    waiting.removeAll(roots);
    waiting.retainAll(failed);
  }

  /** These, and each with a requirement that only they, or others behind them, could meet. */
  private Set<Bundle> behind(Set<Bundle> failed) {
    return behind(failed, needs.size());
  }

  private Set<Bundle> behind(Set<Bundle> failed, int mostLinks) {
    Set<Bundle> found = new HashSet<>(failed);
    for (int links = 0; links < mostLinks; links++) {
      List<Bundle> next = new ArrayList<>();
      for (Bundle bundle : needs.keySet()) {
        if (!found.contains(bundle) && needs.get(bundle).stream().anyMatch(found::containsAll)) {
          next.add(bundle);
        }
      }
      if (!found.addAll(next)) {
        break;
      }
    }
    return found;
  }

  private static boolean areAllUnresolved(Bundle bundle, Set<Bundle> providers) {
    return !providers.isEmpty()
        && providers.stream().allMatch(each -> each != bundle && isUnresolved(each));
  }

  private static boolean isMandatory(BundleRequirement requirement) {
    Map<String, String> directives = requirement.getDirectives();
    return directives.getOrDefault("effective", "resolve").equals("resolve")
        && directives.getOrDefault("resolution", "mandatory").equals("mandatory");
  }

  private static boolean isUnresolved(Bundle bundle) {
    return bundle.getState() == Bundle.INSTALLED;
  }
}

package wholoaded.pf4j;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.pf4j.DependencyResolver.CyclicDependencyException;
import org.pf4j.DependencyResolver.DependenciesNotFoundException;
import org.pf4j.DependencyResolver.DependenciesWrongVersionException;
import org.pf4j.PluginDependency;
import org.pf4j.PluginManager;
import org.pf4j.PluginWrapper;

/** PF4J's resolver throws once for all plugins. This finds those that it is about. */
final class Culprits {
  private Culprits() {}

  static List<RefusedPlugin> of(RuntimeException thrown, PluginManager manager) {
    List<RefusedPlugin> culprits = new ArrayList<>();
    for (PluginWrapper plugin : manager.getPlugins()) {
      List<String> unmet = new ArrayList<>();
      for (PluginDependency dependency : required(plugin)) {
        if (isAbout(thrown, plugin, dependency, manager)) {
          unmet.add(dependency.getPluginId());
        }
      }
      if (!unmet.isEmpty()) {
        culprits.add(new RefusedPlugin(plugin.getPluginId(), thrown, unmet));
      }
    }
    return culprits;
  }

  private static boolean isAbout(
      RuntimeException thrown,
      PluginWrapper plugin,
      PluginDependency dependency,
      PluginManager manager) {
    PluginWrapper needed = manager.getPlugin(dependency.getPluginId());
    if (thrown instanceof DependenciesNotFoundException) {
      return needed == null;
    }
    if (needed == null) {
      return false;
    }
    if (thrown instanceof CyclicDependencyException) {
      return reaches(needed, plugin, manager, new HashSet<>());
    }
    try {
      String version = needed.getDescriptor().getVersion();
      boolean fits =
          manager
              .getVersionManager()
              .checkVersionConstraint(version, dependency.getPluginVersionSupport());
      return !fits && thrown instanceof DependenciesWrongVersionException;
    } catch (RuntimeException malformed) {
      return true;
    }
  }

  private static boolean reaches(
      PluginWrapper from, PluginWrapper to, PluginManager manager, Set<PluginWrapper> visited) {
    if (from == to) {
      return true;
    }
    if (from == null || !visited.add(from)) {
      return false;
    }
    return required(from).stream()
        .anyMatch(each -> reaches(manager.getPlugin(each.getPluginId()), to, manager, visited));
  }

  private static List<PluginDependency> required(PluginWrapper plugin) {
    List<PluginDependency> required = new ArrayList<>(plugin.getDescriptor().getDependencies());
    required.removeIf(PluginDependency::isOptional);
    return required;
  }
}

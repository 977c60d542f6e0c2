package wholoaded.pf4j;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.pf4j.PluginDependency;
import org.pf4j.PluginManager;
import org.pf4j.PluginWrapper;
import wholoaded.probe.files.Root;
import wholoaded.probe.inspect.Inspector;
import wholoaded.probe.inspect.Node;
import wholoaded.probe.inspect.Unit;

/** Reads a manager's PluginClassLoaders. The facts that it adds are the fields in nodes.py. */
final class Pf4jInspector extends Inspector {
  private final PluginManager manager;

  Pf4jInspector(Supplier<List<Unit>> units, PluginManager manager) {
    super(units);
    this.manager = manager;
  }

  /** A disabled plugin is no unit, yet it has a loader that others may depend on. */
  @Override
  protected List<Object> keys() {
    List<Object> keys = new ArrayList<>(super.keys());
    manager.getPlugins().forEach(plugin -> keys.add(plugin.getPluginClassLoader()));
    return keys;
  }

  @Override
  protected String label(ClassLoader loader) {
    PluginWrapper plugin = pluginOf(loader);
    return plugin == null ? super.label(loader) : "plugin:" + plugin.getPluginId();
  }

  @Override
  protected void describe(Object key, Node node) throws Exception {
    super.describe(key, node);
    PluginWrapper plugin = pluginOf(key);
    if (plugin != null) {
      describePlugin(plugin, node);
    } else if (key instanceof RefusedPlugin) {
      node.facts.put("unmet", ((RefusedPlugin) key).unmet);
    }
  }

  private void describePlugin(PluginWrapper plugin, Node node) throws Exception {
    node.order = "pf4j-plugin";
    for (PluginDependency dependency : plugin.getDescriptor().getDependencies()) {
      ClassLoader loader = manager.getPluginClassLoader(dependency.getPluginId());
      if (loader != null) {
        node.facts.append("dependencies", nodeOf(loader).id);
      }
    }
    if (plugin.getFailedException() != null) {
      node.facts.put("start_failure", plugin.getFailedException().getClass().getName());
    }
    // PF4J does not sort the jars that it lists in lib/.
    for (Root root : node.roots) {
      if (root.location.startsWith(plugin.getPluginPath().resolve("lib") + "/")) {
        node.unsorted.add(root);
      }
    }
  }

  private PluginWrapper pluginOf(Object loader) {
    for (PluginWrapper plugin : manager.getPlugins()) {
      if (plugin.getPluginClassLoader() == loader) {
        return plugin;
      }
    }
    return null;
  }
}

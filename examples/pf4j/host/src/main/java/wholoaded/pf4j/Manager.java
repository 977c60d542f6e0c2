package wholoaded.pf4j;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.pf4j.DefaultPluginManager;
import org.pf4j.PluginWrapper;

/**
 * PF4J's default manager, with the same repositories and loaders. It only differs in failure: it
 * keeps what PF4J throws, and goes on without the plugins at fault.
 */
final class Manager extends DefaultPluginManager {
  final List<RefusedPlugin> refused = new ArrayList<>();
  private final List<String> notes;

  Manager(List<Path> roots, List<String> notes) {
    super(roots);
    this.notes = notes;
  }

  /** Loads these plugins and those in the roots, and resolves them together. */
  void load(List<Path> singlePlugins) {
    singlePlugins.forEach(this::loadPluginFromPath);
    loadPlugins();
    resolvePlugins(); // loadPlugins leaves this out if the roots are empty.
  }

  @Override
  protected PluginWrapper loadPluginFromPath(Path path) {
    try {
      return super.loadPluginFromPath(path);
    } catch (RuntimeException thrown) {
      if (holdsCode(path)) {
        refused.add(
            new RefusedPlugin(path.getFileName().toString(), thrown, Collections.emptyList()));
      } else {
        notes.add("Skipped " + path + ": it is no plugin.");
      }
      return null;
    }
  }

  @Override
  protected void resolvePlugins() {
    try {
      super.resolvePlugins();
    } catch (RuntimeException thrown) {
      List<RefusedPlugin> culprits = Culprits.of(thrown, this);
      if (culprits.isEmpty()) {
        throw thrown;
      }
      culprits.forEach(this::setAside);
      resolvePlugins();
    }
  }

  private void setAside(RefusedPlugin plugin) {
    unresolvedPlugins.remove(plugins.remove(plugin.name()));
    pluginClassLoaders.remove(plugin.name());
    refused.add(plugin);
    notes.add(
        "PF4J's loadPlugins() throws because of "
            + plugin.name()
            + ", and then resolves no plugin. The others were asked without it.");
  }

  private static boolean holdsCode(Path path) {
    return Files.isRegularFile(path)
        || Files.isDirectory(path.resolve("classes"))
        || Files.isDirectory(path.resolve("lib"));
  }
}

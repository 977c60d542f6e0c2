package wholoaded.pf4j;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.json.JSONObject;
import org.pf4j.Plugin;
import org.pf4j.PluginState;
import org.pf4j.PluginWrapper;
import org.pf4j.util.FileUtils;
import wholoaded.probe.deploy.Host;
import wholoaded.probe.deploy.Plan;
import wholoaded.probe.inspect.Inspector;
import wholoaded.probe.inspect.LoaderUnit;
import wholoaded.probe.inspect.Unit;
import wholoaded.probe.scan.EntryPoints;

/** One plugin manager with its plugins loaded. Each plugin that is not disabled is a unit. */
final class Pf4jHost extends Host {
  private final List<Unit> units = new ArrayList<>();
  private final Manager manager;
  private final Inspector inspector;

  Pf4jHost(Plan plan) throws IOException {
    super(plan);
    prepareFiles();
    List<Path> roots = paths("roots");
    if (roots.isEmpty()) {
      roots.add(plan.file("plugins").toPath()); // Or PF4J would choose one, outside the copy.
    }
    manager = new Manager(roots, notes);
    manager.load(paths("single_plugins"));
    for (PluginWrapper plugin : manager.getPlugins()) {
      ClassLoader loader = plugin.getPluginClassLoader();
      if (plugin.getPluginState() == PluginState.DISABLED) {
        notes.add("Skipped " + plugin.getPluginId() + ": it is disabled.");
      } else {
        units.add(new LoaderUnit(plugin.getPluginId(), loader, loader));
      }
    }
    units.addAll(manager.refused);
    units.sort(Comparator.comparing(Unit::name));
    inspector = new Pf4jInspector(() -> units, manager);
    if (plan.start) {
      start();
    }
  }

  @Override
  public Inspector inspector() {
    return inspector;
  }

  @Override
  public List<Unit> units() {
    return units;
  }

  /** A plugin's Plugin class, and its extensions. */
  @Override
  public void findEntryPoints(Unit unit, EntryPoints entries) {
    String pluginClass = manager.getPlugin(unit.name()).getDescriptor().getPluginClass();
    if (!pluginClass.equals(Plugin.class.getName())) {
      entries.addOwn(pluginClass);
    }
    manager.getExtensionClassNames(unit.name()).forEach(entries::addOwn);
  }

  @Override
  public void close() throws IOException {
    for (PluginWrapper plugin : manager.getPlugins()) {
      ((Closeable) plugin.getPluginClassLoader()).close();
    }
  }

  private void start() {
    manager.startPlugins();
    for (PluginWrapper plugin : manager.getPlugins(PluginState.FAILED)) {
      notes.add(plugin.getPluginId() + " did not start: " + plugin.getFailedException());
    }
  }

  /** Checks the zips, and gives each copy its original's time. */
  private void prepareFiles() throws IOException {
    JSONObject modified = plan.details.getJSONObject("modified");
    for (String path : modified.keySet()) {
      File file = plan.file(path);
      if (FileUtils.isZipFile(file.toPath())) {
        Zips.requireSafe(file);
      }
      if (file.exists()) { // An unreadable one was not copied.
        Files.setLastModifiedTime(file.toPath(), FileTime.fromMillis(modified.getLong(path)));
      }
    }
  }

  private List<Path> paths(String key) {
    List<Path> paths = new ArrayList<>();
    plan.details.getJSONArray(key).forEach(each -> paths.add(plan.file((String) each).toPath()));
    return paths;
  }
}

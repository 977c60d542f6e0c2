package wholoaded.probe.datax;

import java.io.File;
import wholoaded.probe.inspect.Unit;

/** A plugin for which only the host's JarLoader runs, so that a broken neighbour does no harm. */
final class LonePlugin implements Unit {
  private final String name;
  private final File folder;
  private final Class<?> jarLoader;
  private ClassLoader loader;

  LonePlugin(String name, File folder, Class<?> jarLoader) {
    this.name = name;
    this.folder = folder;
    this.jarLoader = jarLoader;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public synchronized ClassLoader loader() throws ReflectiveOperationException {
    if (loader == null) {
      Object paths = new String[] {folder.getPath()};
      loader = (ClassLoader) jarLoader.getConstructor(String[].class).newInstance(paths);
    }
    return loader;
  }

  /** Whether this is its loader. It makes none. */
  boolean owns(ClassLoader other) {
    return loader == other;
  }
}

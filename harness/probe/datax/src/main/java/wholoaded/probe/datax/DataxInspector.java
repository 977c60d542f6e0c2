package wholoaded.probe.datax;

import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import wholoaded.probe.files.Jdk;
import wholoaded.probe.inspect.Inspector;
import wholoaded.probe.inspect.Node;
import wholoaded.probe.inspect.Unit;

/** Knows DataX's JarLoaders. */
final class DataxInspector extends Inspector {
  private static final Pattern EXTRA = Pattern.compile(".*/(transformer|hook)/([^/]+)/.*");

  private final Class<?> jarLoader;
  private final boolean usesRegistry;

  DataxInspector(Supplier<List<Unit>> units, Class<?> jarLoader, boolean usesRegistry) {
    super(units);
    this.jarLoader = jarLoader;
    this.usesRegistry = usesRegistry;
  }

  @Override
  protected List<Object> keys() {
    return usesRegistry ? new ArrayList<>(Registry.cache().values()) : super.keys();
  }

  @Override
  protected void describe(Object key, Node node) throws Exception {
    super.describe(key, node);
    if (key == Jdk.APP || jarLoader.isInstance(key)) {
      node.order = Node.PARENT_FIRST;
      node.unsorted.addAll(node.roots);
    }
  }

  @Override
  protected String label(ClassLoader loader) {
    if (usesRegistry) {
      for (Map.Entry<?, ?> cached : Registry.cache().entrySet()) {
        if (cached.getValue() == loader) {
          return cached.getKey().toString().replaceFirst("\\.", ":").replaceFirst("\\.", "/");
        }
      }
    }
    for (Unit plugin : units()) {
      if (plugin instanceof LonePlugin && ((LonePlugin) plugin).owns(loader)) {
        return "plugin:" + plugin.name();
      }
    }
    if (jarLoader.isInstance(loader) && ((URLClassLoader) loader).getURLs().length > 0) {
      Matcher extra = EXTRA.matcher(((URLClassLoader) loader).getURLs()[0].getPath());
      if (extra.matches()) {
        return "plugin:" + extra.group(1) + "/" + extra.group(2);
      }
    }
    return super.label(loader);
  }
}

package wholoaded.probe.datax;

import java.lang.reflect.Method;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import wholoaded.probe.files.Jdk;
import wholoaded.probe.inspect.Reflection;

/** DataX's own way to its plugins, reached by reflection. */
final class Registry {
  private static final String CORE = "com.alibaba.datax.core.";

  private Registry() {}

  /**
   * Finds a plugin as a job does: reads every plugin.json, binds the result, then asks LoadUtil.
   */
  static Object lookUp(String method, String plugin) throws ReflectiveOperationException {
    String[] parts = plugin.split("/", 2);
    Object configuration =
        call("util.ConfigParser", "parsePluginConfig", Collections.singletonList(parts[1]));
    call("util.container.LoadUtil", "bind", configuration);
    Class<?> types = Jdk.APP.loadClass("com.alibaba.datax.common.constant.PluginType");
    Object type = types.getField(parts[0].toUpperCase(Locale.ROOT)).get(null);
    return call("util.container.LoadUtil", method, type, parts[1]);
  }

  /** Calls a static method of a class in DataX's core. */
  static Object call(String type, String name, Object... arguments)
      throws ReflectiveOperationException {
    for (Method method : Jdk.APP.loadClass(CORE + type).getMethods()) {
      if (method.getName().equals(name) && method.getParameterCount() == arguments.length) {
        return method.invoke(null, arguments);
      }
    }
    throw new NoSuchMethodException(type + "." + name);
  }

  /** The host's loader cache, by {@code plugin.TYPE.NAME}. */
  static Map<?, ?> cache() {
    try {
      Class<?> owner = Jdk.APP.loadClass(CORE + "util.container.LoadUtil");
      return (Map<?, ?>) Reflection.field(owner, "jarLoaderCenter", null);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("The host has no loader cache where DataX keeps it", e);
    }
  }
}

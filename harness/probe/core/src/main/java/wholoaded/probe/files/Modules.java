package wholoaded.probe.files;

import java.lang.reflect.Method;

/** What the running JDK's modules export and open. On Java 8, that is everything. */
public final class Modules {
  private static final Method MODULE = method("java.lang.Class", "getModule");
  private static final Method NAME = method("java.lang.Module", "getName");
  private static final Method EXPORTS =
      method("java.lang.Module", "isExported", "java.lang.String");
  private static final Method EXPORTS_TO =
      method("java.lang.Module", "isExported", "java.lang.String", "java.lang.Module");
  private static final Method OPENS_TO =
      method("java.lang.Module", "isOpen", "java.lang.String", "java.lang.Module");

  private Modules() {}

  /** The name of the class's module, or null if it has none. */
  public static String nameOf(Class<?> type) {
    return Jdk.RELEASE == 8 ? null : (String) call(NAME, call(MODULE, type));
  }

  public static boolean isInNamedModule(Class<?> type) {
    return nameOf(type) != null;
  }

  public static boolean exportsToAll(Class<?> type) {
    return !isInNamedModule(type) || (Boolean) call(EXPORTS, call(MODULE, type), packageOf(type));
  }

  public static boolean exportsTo(Class<?> type, Class<?> user) {
    return allows(EXPORTS_TO, type, user);
  }

  public static boolean opensTo(Class<?> type, Class<?> user) {
    return allows(OPENS_TO, type, user);
  }

  private static boolean allows(Method test, Class<?> type, Class<?> user) {
    return !isInNamedModule(type)
        || (Boolean) call(test, call(MODULE, type), packageOf(type), call(MODULE, user));
  }

  private static String packageOf(Class<?> type) {
    return type.getName().substring(0, type.getName().lastIndexOf('.'));
  }

  private static Object call(Method method, Object target, Object... arguments) {
    try {
      return method.invoke(target, arguments);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Method method(String owner, String name, String... parameters) {
    try {
      Class<?>[] types = new Class<?>[parameters.length];
      for (int i = 0; i < types.length; i++) {
        types[i] = Class.forName(parameters[i]);
      }
      return Class.forName(owner).getMethod(name, types);
    } catch (ReflectiveOperationException e) {
      return null; // On Java 8.
    }
  }
}

package wholoaded.probe.inspect;

import static java.util.Collections.emptyMap;
import static java.util.Collections.emptySet;
import static java.util.Collections.singleton;
import static java.util.Collections.singletonMap;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.Set;
import wholoaded.probe.files.Jdk;

/**
 * Methods of {@link ClassLoader} and {@link Class} that are not public. They are opened to the
 * probe alone, because {@code --add-opens} would open them to the framework too and change its
 * answers.
 */
public final class Internals {
  private static Method findLoadedClass;
  private static Method defineClass;
  private static Method declaredFields;

  private Internals() {}

  public static void open(Instrumentation instrumentation) throws ReflectiveOperationException {
    openPackage(instrumentation, "java.lang");
    findLoadedClass = ClassLoader.class.getDeclaredMethod("findLoadedClass", String.class);
    findLoadedClass.setAccessible(true);
    defineClass =
        ClassLoader.class.getDeclaredMethod(
            "defineClass", String.class, byte[].class, int.class, int.class);
    defineClass.setAccessible(true);
    declaredFields = Class.class.getDeclaredMethod("getDeclaredFields0", boolean.class);
    declaredFields.setAccessible(true);
  }

  /** Opens a package of java.base. */
  public static void openPackage(Instrumentation instrumentation, String name)
      throws ReflectiveOperationException {
    if (Jdk.RELEASE > 8) {
      Method module = Class.class.getMethod("getModule");
      Instrumentation.class
          .getMethod(
              "redefineModule",
              module.getReturnType(),
              Set.class,
              Map.class,
              Map.class,
              Set.class,
              Map.class)
          .invoke(
              instrumentation,
              module.invoke(ClassLoader.class),
              emptySet(),
              emptyMap(),
              singletonMap(name, singleton(module.invoke(Internals.class))),
              emptySet(),
              emptyMap());
    }
  }

  /** Links a class without initializing it, by asking for its own public fields. */
  public static Object link(Class<?> type) throws ReflectiveOperationException {
    return declaredFields.invoke(type, true);
  }

  /** The JVM's dictionary entry for this loader and name, or null. */
  public static Class<?> findLoaded(ClassLoader loader, String name)
      throws ReflectiveOperationException {
    return loader == null ? null : (Class<?>) findLoadedClass.invoke(loader, name);
  }

  static Class<?> define(ClassLoader loader, String name, byte[] bytes)
      throws ReflectiveOperationException {
    return (Class<?>) defineClass.invoke(loader, name, bytes, 0, bytes.length);
  }
}

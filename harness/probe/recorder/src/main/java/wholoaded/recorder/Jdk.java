package wholoaded.recorder;

import static java.util.Collections.emptyMap;
import static java.util.Collections.emptySet;
import static java.util.Collections.singleton;

import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.security.ProtectionDomain;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** What the recorder needs of the JDK's insides. They are opened to it alone. */
final class Jdk {
  static final ClassLoader APP = ClassLoader.getSystemClassLoader();
  private static final boolean HAS_MODULES =
      !System.getProperty("java.specification.version").startsWith("1.");

  private static final Map<String, String> MODULES = new HashMap<>();
  private static Method loaderName;
  private static Method findLoadedClass;
  private static Field contextLoader;

  private Jdk() {}

  static void open(Instrumentation instrumentation) throws ReflectiveOperationException {
    if (HAS_MODULES) {
      Method getModule = Class.class.getMethod("getModule");
      Class<?> module = getModule.getReturnType();
      Map<String, Set<Object>> opens = new HashMap<>();
      for (String name : new String[] {"java.lang", "java.security", "sun.security.provider"}) {
        opens.put(name, singleton(getModule.invoke(Jdk.class)));
      }
      Object base = getModule.invoke(Object.class);
      Instrumentation.class
          .getMethod(
              "redefineModule", module, Set.class, Map.class, Map.class, Set.class, Map.class)
          .invoke(instrumentation, base, emptySet(), emptyMap(), opens, emptySet(), emptyMap());
      loaderName = method(ClassLoader.class, "name");
      readModules(module);
    }
    findLoadedClass = method(ClassLoader.class, "findLoadedClass", String.class);
    contextLoader = field(Thread.class, "contextClassLoader");
  }

  private static void readModules(Class<?> module) throws ReflectiveOperationException {
    Class<?> layer = Class.forName("java.lang.ModuleLayer");
    Method getName = module.getMethod("getName");
    Method getPackages = module.getMethod("getPackages");
    Object boot = layer.getMethod("boot").invoke(null);
    for (Object each : (Set<?>) layer.getMethod("modules").invoke(boot)) {
      String source = "jrt:/" + getName.invoke(each);
      for (Object name : (Set<?>) getPackages.invoke(each)) {
        MODULES.put((String) name, source);
      }
    }
  }

  /** Where a class of the bootstrap loader lies, or null if no module says so. */
  static String sourceInBootstrap(String name) {
    return MODULES.get(name.substring(0, Math.max(name.lastIndexOf('.'), 0)));
  }

  /** The name that a loader was made with, or null. */
  static String nameOf(ClassLoader loader) throws ReflectiveOperationException {
    return loaderName == null ? null : (String) loaderName.invoke(loader);
  }

  static ClassLoader contextLoader() throws ReflectiveOperationException {
    return (ClassLoader) contextLoader.get(Thread.currentThread());
  }

  static boolean hasLoaded(ClassLoader loader, String name) throws ReflectiveOperationException {
    return findLoadedClass.invoke(loader, name) != null;
  }

  /** Adding to the boot class path instead would make the JVM print a warning. */
  static Class<?> defineInJavaLang(String name, byte[] bytes) throws ReflectiveOperationException {
    if (HAS_MODULES) {
      Class<?> lookup = MethodHandles.Lookup.class;
      Object inside =
          MethodHandles.class
              .getMethod("privateLookupIn", Class.class, lookup)
              .invoke(null, Object.class, MethodHandles.lookup());
      return (Class<?>) lookup.getMethod("defineClass", byte[].class).invoke(inside, bytes);
    }
    Class<?> unsafe = Class.forName("sun.misc.Unsafe");
    Class<?>[] parameters = {
      String.class, byte[].class, int.class, int.class, ClassLoader.class, ProtectionDomain.class
    };
    Object instance = field(unsafe, "theUnsafe").get(null);
    Method define = unsafe.getMethod("defineClass", parameters);
    return (Class<?>) define.invoke(instance, name, bytes, 0, bytes.length, null, null);
  }

  static Method method(Class<?> type, String name, Class<?>... parameters)
      throws NoSuchMethodException {
    Method method = type.getDeclaredMethod(name, parameters);
    method.setAccessible(true);
    return method;
  }

  /** A field that the class declares or inherits. */
  static Field field(Class<?> type, String name) throws NoSuchFieldException {
    for (Class<?> each = type; each != null; each = each.getSuperclass()) {
      for (Field field : each.getDeclaredFields()) {
        if (field.getName().equals(name)) {
          field.setAccessible(true);
          return field;
        }
      }
    }
    throw new NoSuchFieldException(name);
  }
}

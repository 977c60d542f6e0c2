package wholoaded.probe.tomcat;

import java.io.File;
import java.lang.instrument.ClassFileTransformer;
import java.util.List;
import org.apache.catalina.loader.WebappClassLoaderBase;
import wholoaded.probe.inspect.Reflection;

/** Calls the tool with which Tomcat 10 and later convert a webapp from javax to jakarta. */
final class Migration {
  private static final String PACKAGE = "org.apache.tomcat.jakartaee.";

  private Migration() {}

  /** Converts a WAR or a folder, as Tomcat does one in webapps-javaee. */
  static void convert(File source, File result) throws ReflectiveOperationException {
    Class<?> type = Class.forName(PACKAGE + "Migration");
    Object migration = type.getConstructor().newInstance();
    type.getMethod("setSource", File.class).invoke(migration, source);
    type.getMethod("setDestination", File.class).invoke(migration, result);
    type.getMethod("execute").invoke(migration);
  }

  static List<?> transformers(ClassLoader loader) throws ReflectiveOperationException {
    return (List<?>) Reflection.field(WebappClassLoaderBase.class, "transformers", loader);
  }

  /** The class file as the loader's jakartaConverter leaves it, if it has one. */
  static byte[] converted(ClassLoader loader, String name, byte[] file) throws Exception {
    for (Object each : transformers(loader)) {
      if (each.getClass().getName().startsWith(PACKAGE)) {
        try {
          String path = name.replace('.', '/');
          return ((ClassFileTransformer) each).transform(loader, path, null, null, file);
        } catch (Exception e) {
          return file; // It is damaged, and the loader has said so.
        }
      }
    }
    return file;
  }
}

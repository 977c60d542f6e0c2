package wholoaded.probe.scan;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.json.JSONObject;
import wholoaded.probe.inspect.Definitions;
import wholoaded.probe.inspect.Inspector;
import wholoaded.probe.inspect.Internals;
import wholoaded.probe.inspect.LoaderUnit;
import wholoaded.probe.inspect.Origins;
import wholoaded.probe.inspect.Unit;
import wholoaded.probe.scan.link.LoadedClasses;
import wholoaded.probe.scan.reach.Conventions;
import wholoaded.probe.scan.reach.Crossings;

/** The files of a {@link Scenario}, which it scans and runs in new loaders each time. */
final class Deployment implements AutoCloseable {
  private static final Conventions CONVENTIONS =
      new Conventions(
          new JSONObject()
              .put(
                  "frameworks",
                  Map.of(
                      "lists",
                      List.of(Map.of("path", "META-INF/spring\\.factories", "has_keys", true))))
              .put("facades", Map.of()));

  private final Path home = Files.createTempDirectory("scenario");
  final Path app = home.resolve("app");
  final Path library = home.resolve("library");

  /** If it exists, it takes the place of the library's folder. */
  final Path jar = home.resolve("library.jar");

  /** If it exists, it comes after the library in the scan and before it in the run. */
  final Path rival = home.resolve("rival");

  private final boolean bundled;
  private final boolean childFirst;

  Deployment(boolean bundled, boolean childFirst) throws Exception {
    this.bundled = bundled;
    this.childFirst = childFirst;
    // There is no agent here. The build's --add-opens has done what this would.
    Object idle =
        Proxy.newProxyInstance(
            null, new Class<?>[] {Instrumentation.class}, (proxy, method, arguments) -> null);
    Internals.open((Instrumentation) idle);
  }

  /** The file of a class of the application or, failing that, of the library. */
  Path find(String name) {
    Path own = app.resolve(Origins.entry(name));
    return Files.exists(own) ? own : library.resolve(Origins.entry(name));
  }

  JSONObject scan() throws Exception {
    try (URLClassLoader parent = parentLoader();
        URLClassLoader loader = appLoader(parent, List.of(app, deployedLibrary(), rival))) {
      Unit unit = new LoaderUnit("application", loader, loader);
      Inspector inspector = new Inspector(() -> List.of(unit));
      inspector.named.put("parent", parent);
      inspector.named.put("application", loader);
      try {
        if (Files.exists(rival)) {
          inspector.node(loader).unsorted.addAll(inspector.node(loader).roots);
        }
        Origins origins = new Origins(inspector, new Definitions());
        UnitScan scan =
            new UnitScan(new LoadedClasses(inspector, origins), new Crossings(), unit, 2, null);
        JSONObject reply = scan.run(entries -> entries.addOwn("app.Main"), CONVENTIONS);
        return new JSONObject(reply.toString()); // Through text, as the harness gets it.
      } finally {
        inspector.forget();
      }
    }
  }

  /** What {@code Main.run()} throws, or null. */
  Throwable run() throws Exception {
    ClassLoader context = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader parent = parentLoader();
        URLClassLoader loader = appLoader(parent, List.of(app, rival, deployedLibrary()))) {
      Thread.currentThread().setContextClassLoader(loader);
      loader.loadClass("app.Main").getMethod("run").invoke(null);
      return null;
    } catch (InvocationTargetException e) {
      return e.getCause();
    } catch (LinkageError e) {
      return e;
    } finally {
      Thread.currentThread().setContextClassLoader(context);
    }
  }

  @Override
  public void close() throws IOException {
    try (Stream<Path> files = Files.walk(home)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }

  private Path deployedLibrary() {
    return Files.exists(jar) ? jar : library;
  }

  private URLClassLoader parentLoader() throws IOException {
    List<Path> path = bundled ? List.of() : List.of(deployedLibrary());
    return new URLClassLoader(urls(path), ClassLoader.getPlatformClassLoader());
  }

  private URLClassLoader appLoader(ClassLoader parent, List<Path> ifBundled) throws IOException {
    URL[] path = urls(bundled ? ifBundled : List.of(app));
    return childFirst ? new ChildFirstLoader(path, parent) : new URLClassLoader(path, parent);
  }

  private static URL[] urls(List<Path> path) throws IOException {
    List<URL> urls = new ArrayList<>();
    for (Path each : path) {
      if (Files.exists(each)) {
        urls.add(each.toUri().toURL());
      }
    }
    return urls.toArray(URL[]::new);
  }

  private static final class ChildFirstLoader extends URLClassLoader {
    ChildFirstLoader(URL[] path, ClassLoader parent) {
      super(path, parent);
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
        throws ClassNotFoundException {
      if (findLoadedClass(name) == null && findResource(Origins.entry(name)) != null) {
        return findClass(name);
      }
      return super.loadClass(name, resolve);
    }
  }
}

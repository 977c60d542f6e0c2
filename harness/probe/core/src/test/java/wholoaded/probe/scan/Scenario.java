package wholoaded.probe.scan;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.fail;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.json.JSONArray;
import org.json.JSONObject;
import wholoaded.probe.inspect.Definitions;
import wholoaded.probe.inspect.Inspector;
import wholoaded.probe.inspect.LoaderUnit;
import wholoaded.probe.inspect.Origins;
import wholoaded.probe.inspect.Unit;

/**
 * An application that is compiled against one library and deployed with another. It is both scanned
 * and run, so the JVM judges each prediction.
 *
 * <pre>{@code
 * running("Lib.greet();")
 *     .library("public class Lib { public static void greet() {} }")
 *     .replace("public class Lib {}")
 *     .assertFails(NoSuchMethodError.class)
 *     .isMissingMember("lib.Lib", "greet(): void");
 * }</pre>
 *
 * <p>The application is in the package {@code app} and imports {@code lib.*}; the library is in
 * {@code lib}, in the parent loader. A source may name another package, and may hold several public
 * classes. The entry class is {@code app.Main}, and its static {@code run()} is what runs.
 *
 * <p>Every {@code assert} method first checks the healthy twin: without the changes ({@link
 * #replace}, {@link #remove}, {@link #patch}, {@link #duplicate}) it runs and has no fault.
 */
final class Scenario {
  /** The scan's reply, and what {@code Main.run()} threw, or null. */
  record Result(JSONObject scan, Throwable thrown) {
    JSONArray faults() {
      return scan.getJSONArray("faults");
    }
  }

  /** Alters the class files after they are compiled. */
  private interface Change {
    void apply(Path app, Path library) throws IOException;
  }

  private final List<String> appSources = new ArrayList<>();
  private final List<String> librarySources = new ArrayList<>();
  private final List<Change> additions = new ArrayList<>();
  private final List<Change> changes = new ArrayList<>();
  private boolean bundled;
  private boolean childFirst;

  private Scenario() {}

  /** An application whose {@code Main.run()} is these statements. */
  static Scenario running(String statements) {
    return application(
        "public class Main { public static void run() throws Throwable { %s } }"
            .formatted(statements));
  }

  /** An application whose sources declare {@code Main} themselves. */
  static Scenario application(String... sources) {
    return new Scenario().app(sources);
  }

  /** More classes of the application. */
  Scenario app(String... sources) {
    appSources.addAll(withHeader("package app; import lib.*;", sources));
    return this;
  }

  /** Classes of the library that the application is compiled against. */
  Scenario library(String... sources) {
    librarySources.addAll(withHeader("package lib;", sources));
    return this;
  }

  /** Puts the library on the application's own path, where its code is scanned too. */
  Scenario bundled() {
    bundled = true;
    return this;
  }

  /** Lists a provider in the application's META-INF/services. */
  Scenario service(String service, String provider) {
    additions.add(
        (app, library) -> {
          Path folder = Files.createDirectories(app.resolve("META-INF/services"));
          Files.writeString(folder.resolve(service), provider);
        });
    return this;
  }

  /** Deploys other versions of some of the library's classes, or new ones. The rest stay. */
  Scenario replace(String... sources) {
    changes.add(
        (app, library) -> Javac.compile(withHeader("package lib;", sources), library, library));
    return this;
  }

  /** Leaves out a class of the library or the application. */
  Scenario remove(String name) {
    changes.add((app, library) -> Files.delete(find(name, app, library)));
    return this;
  }

  /** Deploys a class of the library or the application with other bytes. */
  Scenario patch(String name, UnaryOperator<byte[]> edit) {
    changes.add(
        (app, library) -> {
          Path file = find(name, app, library);
          Files.write(file, edit.apply(Files.readAllBytes(file)));
        });
    return this;
  }

  /** Gives the application its own copy of a class of the library. */
  Scenario duplicate(String name) {
    changes.add(
        (app, library) -> {
          Path copy = app.resolve(Origins.entry(name));
          Files.createDirectories(copy.getParent());
          Files.copy(library.resolve(Origins.entry(name)), copy);
        });
    return this;
  }

  /** Makes the application's loader prefer its own classes to its parent's. */
  Scenario childFirst() {
    childFirst = true;
    return this;
  }

  /** The run throws exactly this, and the scan's only fault predicts it. */
  Finding assertFails(Class<? extends Throwable> error) {
    Result result = deploy();
    if (result.thrown() == null || result.thrown().getClass() != error) {
      fail("The run should throw " + error.getName() + ", not " + result.thrown(), result.thrown());
    }
    return onlyFault(result).has("error", error.getName());
  }

  /** The scan has one fault, but the run catches it or never gets there. */
  Finding assertSurvives() {
    Result result = deploy();
    assertRan(result, "The deployment");
    return onlyFault(result);
  }

  /** The changes do no harm: the run succeeds and the scan has no fault. */
  void assertWorks() {
    assertHealthy(deploy(), "The deployment");
  }

  /** Checks the healthy twin, then scans and runs with the changes and judges nothing. */
  Result deploy() {
    try {
      Path home = Files.createTempDirectory("scenario");
      try {
        return deploy(home.resolve("app"), home.resolve("library"));
      } finally {
        delete(home);
      }
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  private Result deploy(Path app, Path library) throws Exception {
    List<String> sources = new ArrayList<>(librarySources);
    sources.add("package lib; class Placeholder {}"); // An empty package cannot be imported.
    Javac.compile(sources, library, library);
    Javac.compile(appSources, app, library);
    for (Change addition : additions) {
      addition.apply(app, library);
    }
    assertHealthy(new Result(scan(app, library), run(app, library)), "The healthy twin");
    for (Change change : changes) {
      change.apply(app, library);
    }
    return new Result(scan(app, library), run(app, library));
  }

  private JSONObject scan(Path app, Path library) throws Exception {
    try (URLClassLoader parent = parentLoader(library);
        URLClassLoader loader = appLoader(app, library, parent)) {
      Unit unit = new LoaderUnit("application", loader, loader);
      Inspector inspector = new Inspector(() -> List.of(unit));
      inspector.named.put("parent", parent);
      inspector.named.put("application", loader);
      try {
        Origins origins = new Origins(inspector, new Definitions());
        UnitScan scan = new UnitScan(new LoadedClasses(inspector, origins), unit, 2);
        // Through text, as the harness gets it.
        return new JSONObject(scan.run(entries -> entries.addOwn("app.Main")).toString());
      } finally {
        inspector.forget();
      }
    }
  }

  /** In loaders of its own, so that nothing which the scan loaded bears on it. */
  private Throwable run(Path app, Path library) throws Exception {
    try (URLClassLoader parent = parentLoader(library);
        URLClassLoader loader = appLoader(app, library, parent)) {
      loader.loadClass("app.Main").getMethod("run").invoke(null);
      return null;
    } catch (InvocationTargetException e) {
      return e.getCause();
    } catch (LinkageError e) {
      return e;
    }
  }

  private URLClassLoader parentLoader(Path library) throws IOException {
    URL[] path = bundled ? new URL[0] : new URL[] {url(library)};
    return new URLClassLoader(path, ClassLoader.getPlatformClassLoader());
  }

  private URLClassLoader appLoader(Path app, Path library, ClassLoader parent) throws IOException {
    URL[] path = bundled ? new URL[] {url(app), url(library)} : new URL[] {url(app)};
    return childFirst ? new ChildFirstLoader(path, parent) : new URLClassLoader(path, parent);
  }

  private static void assertHealthy(Result result, String what) {
    assertRan(result, what);
    assertEquals("[]", result.faults().toString(), what + " should have no fault");
  }

  private static void assertRan(Result result, String what) {
    if (result.thrown() != null) {
      fail(what + " should run, but threw " + result.thrown(), result.thrown());
    }
  }

  private static Finding onlyFault(Result result) {
    assertEquals(1, result.faults().length(), () -> "The number of faults in " + result.faults());
    return new Finding(result.faults().getJSONObject(0));
  }

  private static List<String> withHeader(String header, String... sources) {
    return Stream.of(sources)
        .map(source -> source.startsWith("package ") ? source : header + source)
        .toList();
  }

  private static Path find(String name, Path app, Path library) {
    Path own = app.resolve(Origins.entry(name));
    return Files.exists(own) ? own : library.resolve(Origins.entry(name));
  }

  private static URL url(Path folder) throws IOException {
    return folder.toUri().toURL();
  }

  private static void delete(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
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

package wholoaded.probe.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.fail;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.json.JSONArray;
import org.json.JSONObject;
import wholoaded.probe.inspect.Origins;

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
 * <p>Every {@code assert} method first checks the healthy twin: without the changes, which are the
 * methods from {@link #replace} on, it runs and has no fault.
 */
final class Scenario {
  /** The scan's reply, and what {@code Main.run()} threw, or null. */
  record Result(JSONObject scan, Throwable thrown) {
    JSONArray faults() {
      return scan.getJSONArray("faults");
    }

    /** The objects in one of the reply's arrays. */
    List<JSONObject> all(String key) {
      JSONArray array = scan.getJSONArray(key);
      return IntStream.range(0, array.length()).mapToObj(array::getJSONObject).toList();
    }
  }

  /** Alters the class files after they are compiled. */
  private interface Change {
    void apply(Deployment files) throws Exception;
  }

  private static final String LIB = "package lib;";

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

  /** An application whose {@code Main} is this class file. */
  static Scenario assembled(byte[] main) {
    Scenario scenario = new Scenario();
    scenario.additions.add(files -> write(files.app.resolve("app/Main.class"), main));
    return scenario;
  }

  /** More classes of the application. */
  Scenario app(String... sources) {
    appSources.addAll(withHeader("package app; import lib.*;", sources));
    return this;
  }

  /** Classes of the library that the application is compiled against. */
  Scenario library(String... sources) {
    librarySources.addAll(withHeader(LIB, sources));
    return this;
  }

  /** Puts the library on the application's own path, where its code is scanned too. */
  Scenario bundled() {
    bundled = true;
    return this;
  }

  /** Makes the application's loader prefer its own classes to its parent's. */
  Scenario childFirst() {
    childFirst = true;
    return this;
  }

  /** Gives the application a file. */
  Scenario resource(String path, String content) {
    additions.add(files -> write(files.app.resolve(path), content.getBytes(UTF_8)));
    return this;
  }

  /** Gives a class that only {@code Main} uses another name of the same length. */
  Scenario rename(String name, String other) {
    additions.add(
        files -> {
          Files.move(files.find(name), files.app.resolve(Origins.entry(other)));
          for (String each : List.of(other, "app.Main")) {
            edit(
                files.find(each),
                bytes -> Bytecode.replace(bytes, name.replace('.', '/'), other.replace('.', '/')));
          }
        });
    return this;
  }

  /** Deploys other versions of some of the library's classes, or new ones. The rest stay. */
  Scenario replace(String... sources) {
    changes.add(files -> Javac.compile(withHeader(LIB, sources), files.library, files.library));
    return this;
  }

  /** Compiles the application again, with one text in its sources replaced by another. */
  Scenario rewrite(String text, String other) {
    changes.add(
        files -> {
          List<String> sources = appSources.stream().map(s -> s.replace(text, other)).toList();
          Javac.compile(sources, files.app, files.library);
        });
    return this;
  }

  /** Leaves out a class of the library or the application. */
  Scenario remove(String name) {
    changes.add(files -> Files.delete(files.find(name)));
    return this;
  }

  /** Deploys a class of the library or the application with other bytes. */
  Scenario patch(String name, UnaryOperator<byte[]> edit) {
    changes.add(files -> edit(files.find(name), edit));
    return this;
  }

  /** Gives the application its own copy of a class of the library. */
  Scenario duplicate(String name) {
    String entry = Origins.entry(name);
    changes.add(
        files -> write(files.app.resolve(entry), Files.readAllBytes(files.library.resolve(entry))));
    return this;
  }

  /**
   * Bundles a second library, which the directory's order puts last in the scan but not the run.
   */
  Scenario rival(String... sources) {
    changes.add(files -> Javac.compile(withHeader(LIB, sources), files.rival, files.library));
    return bundled();
  }

  /** Deploys the library as a sealed jar. */
  Scenario seal() {
    changes.add(
        files -> {
          write(files.library.resolve("META-INF/MANIFEST.MF"), "Sealed: true\n".getBytes(UTF_8));
          Jars.pack(files.library, files.jar);
        });
    return this;
  }

  /** Deploys the library as a signed jar. */
  Scenario sign() {
    changes.add(files -> Jars.packSigned(files.library, files.jar));
    return this;
  }

  /** The run throws exactly this, and the scan's only fault predicts it. */
  Finding assertFails(Class<? extends Throwable> error) {
    return onlyFault(assertThrows(error)).has("error", error.getName());
  }

  /** The run throws exactly this, and the scan's only fault predicts its cause. */
  Finding assertFailsWrappedIn(Class<? extends Throwable> wrapper) {
    Result result = assertThrows(wrapper);
    return onlyFault(result).has("error", result.thrown().getCause().getClass().getName());
  }

  /** The run throws exactly this. What the scan says is left to the test. */
  Result assertThrows(Class<? extends Throwable> error) {
    Result result = deploy();
    if (result.thrown() == null || result.thrown().getClass() != error) {
      fail("The run should throw " + error.getName() + ", not " + result.thrown(), result.thrown());
    }
    return result;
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
    try (Deployment files = new Deployment(bundled, childFirst)) {
      List<String> sources = new ArrayList<>(librarySources);
      sources.add(LIB + " class Placeholder {}"); // An empty package cannot be imported.
      Javac.compile(sources, files.library, files.library);
      Javac.compile(appSources, files.app, files.library);
      Result twin = after(additions, files);
      assertHealthy(twin, "The healthy twin");
      return changes.isEmpty() ? twin : after(changes, files);
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  private static Result after(List<Change> steps, Deployment files) throws Exception {
    for (Change step : steps) {
      step.apply(files);
    }
    return new Result(files.scan(), files.run());
  }

  private static void assertHealthy(Result result, String what) {
    assertRan(result, what);
    assertEquals("[]", result.faults().toString(), what + " should have no fault");
    String services = result.all("services").toString();
    assertFalse(services.contains("\"problem\""), () -> what + " has a bad provider: " + services);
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

  private static void edit(Path file, UnaryOperator<byte[]> edit) throws IOException {
    Files.write(file, edit.apply(Files.readAllBytes(file)));
  }

  private static void write(Path file, byte[] content) throws IOException {
    Files.createDirectories(file.getParent());
    Files.write(file, content);
  }
}

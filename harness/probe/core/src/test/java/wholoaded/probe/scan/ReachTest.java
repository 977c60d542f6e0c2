package wholoaded.probe.scan;

import static org.junit.jupiter.params.provider.Arguments.arguments;
import static wholoaded.probe.scan.Scenario.application;
import static wholoaded.probe.scan.Scenario.running;
import static wholoaded.probe.scan.reach.Reach.IN_USE;
import static wholoaded.probe.scan.reach.Reach.NAMED;
import static wholoaded.probe.scan.reach.Reach.NEEDED;
import static wholoaded.probe.scan.reach.Reach.REACHED;
import static wholoaded.probe.scan.reach.Reach.SURE;
import static wholoaded.probe.scan.reach.Reach.UNUSED;

import java.lang.reflect.InvocationTargetException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import wholoaded.probe.scan.reach.Reach;

/** How sure the scan is that a broken call runs. In each test, {@code Lib.gone()} is removed. */
class ReachTest {
  private static final String TASK =
      "public class Task implements Runnable { public void run() { Lib.gone(); } }";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "if (Lib.yes) { Thread.yield(); } Lib.gone();",
        "for (int i = 0; i < 2; i++) { Thread.yield(); } Lib.gone();",
        "switch (Lib.one) { case 1: case 2: case 3: Thread.yield(); } Lib.gone();",
        "do { Lib.gone(); } while (!Lib.yes);",
        "if (!Lib.yes) { throw new IllegalStateException(); } Lib.gone();"
      })
  void noBranchSkipsIt(String code) {
    assertThrown(inALibrary(code)).usedBy("lib.Other.go", SURE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "if (Lib.yes) { Lib.gone(); }",
        "if (!Lib.yes) { return; } Lib.gone();",
        "for (int i = 0; i < Lib.one; i++) { Lib.gone(); }",
        "switch (Lib.one) { case 1: case 2: case 3: Lib.gone(); }",
        "switch (Lib.one) { case 1: case 1000: Lib.gone(); }",
        "try { throw new Exception(); } catch (Exception e) { Lib.gone(); }",
        "int i = 1; while (true) { try { i = i / i - 1; continue; } catch (Exception e) {}"
            + " Lib.gone(); return; }"
      })
  void aBranchMaySkipItInALibraryButNotForEverInOwnCode(String code) {
    assertThrown(inALibrary(code)).usedAtMost(NEEDED).usedAtLeast(IN_USE);
    assertThrown(running(code)).usedBy("app.Main.run", SURE);
  }

  @Test
  void ownCodeIsThereToBeRunThoughNothingCallsIt() {
    assertNotThrown(running("new Own();").app("class Own { public void call() { Lib.gone(); } }"))
        .usedBy("app.Own.call", NEEDED);
  }

  @ParameterizedTest
  @CsvSource({"new Other();, IN_USE", "Thread.yield();, UNUSED"})
  void nothingCallsItsMethodInALibrary(String code, Reach reach) {
    String other = "public class Other { public void call() { Lib.gone(); } }";
    assertNotThrown(running(code).library(other).bundled()).usedBy("lib.Other.call", reach);
  }

  @Test
  void throughStaticCallsThatFormACycle() {
    assertThrown(
            running("Own.first();")
                .app(
                    """
                    class Own {
                      static void first() { second(); }
                      static void second() { Lib.gone(); if (!Lib.yes) first(); }
                    }
                    """))
        .usedBy("app.Own.second", SURE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"new Own();", "Own.count = 1;"})
  void throughTheInitializerOfASuperclass(String use) {
    assertThrown(
            running(use)
                .app(
                    "class Base { static { Lib.gone(); } }",
                    "class Own extends Base { static int count; }"))
        .usedBy("app.Base.<clinit>", SURE);
  }

  @Test
  void classLiteralRunsNoInitializer() {
    assertNotThrown(
            running("Object type = Other.class;")
                .library("public class Other { static { Lib.gone(); } }")
                .bundled())
        .usedAtMost(NAMED);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Runnable task = new Task(); task.run();",
        "Runnable task = null; while (true) { if (task != null) { task.run(); return; } task = new"
            + " Task(); }"
      })
  void throughAVirtualCallOnAClassThatIsInstantiated(String code) {
    assertThrown(running(code).app(TASK)).usedAtLeast(NEEDED);
  }

  @Test
  void virtualCallSkipsAClassThatIsNeverInstantiated() {
    assertNotThrown(running("Runnable task = new Thread(); task.run();").library(TASK).bundled())
        .usedBy("lib.Task.run", UNUSED);
  }

  @Test
  void throughTheBodyOfALambda() {
    assertThrown(running("Runnable task = () -> Lib.gone(); task.run();")).usedAtLeast(NEEDED);
  }

  @Test
  void throughAServiceProvider() {
    assertThrown(
            running("java.util.ServiceLoader.load(Runnable.class).iterator().next().run();")
                .app(TASK)
                .resource("META-INF/services/java.lang.Runnable", "app.Task"))
        .usedAtLeast(NEEDED);
  }

  @ParameterizedTest
  @MethodSource("waysThroughALibrary")
  void inABundledLibrary(String first, String second, Reach reach) {
    String other =
        """
        public class Other {
          public static void first() throws Exception { %s }
          static void second() { %s }
        }
        """;
    assertThrown(running("Other.first();").library(other.formatted(first, second)).bundled())
        .usedBy("lib.Other.second", reach);
  }

  static Stream<Arguments> waysThroughALibrary() {
    return Stream.of(
        arguments("second();", "Lib.gone();", SURE),
        arguments("second();", "if (Lib.yes) Lib.gone();", NEEDED),
        arguments("if (Lib.yes) second();", "Lib.gone();", NEEDED),
        arguments("if (Lib.yes) second();", "if (Lib.yes) Lib.gone();", REACHED));
  }

  @ParameterizedTest
  @MethodSource("constructors")
  void inAClassThatOnlyReflectionMakes(String body, Reach reach) {
    withoutTheMethod(
            running("Factory.make(\"lib.Plugin\");")
                .library(
                    """
                    public class Factory {
                      public static void make(String name) throws Exception {
                        Class.forName(name).getConstructor().newInstance();
                      }
                    }
                    """,
                    "public class Plugin { public Plugin() { " + body + " } }")
                .bundled())
        .assertFailsWrappedIn(InvocationTargetException.class)
        .usedBy("lib.Plugin.<init>", reach);
  }

  static Stream<Arguments> constructors() {
    return Stream.of(
        arguments("Lib.gone();", NAMED), arguments("if (Lib.yes) Lib.gone();", IN_USE));
  }

  @ParameterizedTest
  @CsvSource({
    "public, start, SURE",
    "private, start, IN_USE",
    "private, activate, SURE",
    "protected, start, SURE",
    "protected, callback, SURE"
  })
  void methodsOfTheEntryClassThatARuntimeMayCall(String access, String method, Reach reach) {
    String main =
        "public class Main extends Base { public static void run() {} %s void %s() { Lib.gone(); }"
            + " }";
    assertNotThrown(
            application(main.formatted(access, method))
                .library("public class Base { protected void callback() {} }"))
        .usedBy("app.Main." + method, reach);
  }

  @Test
  void strongestUseIsReportedAndAmongEqualsTheFirstByName() {
    assertThrown(
            running("Own.c(); Own.b();")
                .app(
                    """
                    class Own {
                      static void a() { Lib.gone(); }
                      static void c() { Lib.gone(); }
                      static void b() { Lib.gone(); }
                    }
                    """))
        .usedBy("app.Own.b", SURE);
  }

  private static Scenario inALibrary(String code) {
    return running("Other.go();")
        .library("public class Other { public static void go() { " + code + " } }")
        .bundled();
  }

  private static Finding assertThrown(Scenario scenario) {
    return withoutTheMethod(scenario)
        .assertFails(NoSuchMethodError.class)
        .isMissingMember("lib.Lib", "gone(): void");
  }

  private static Finding assertNotThrown(Scenario scenario) {
    return withoutTheMethod(scenario).assertSurvives().isMissingMember("lib.Lib", "gone(): void");
  }

  private static Scenario withoutTheMethod(Scenario scenario) {
    String lib =
        "public class Lib { public static boolean yes = true; public static int one = 1; %s }";
    return scenario
        .library(lib.formatted("public static void gone() {}"))
        .replace(lib.formatted(""));
  }
}

package wholoaded.probe.scan;

import static wholoaded.probe.scan.Evidence.GUARDED;
import static wholoaded.probe.scan.Evidence.REACHABLE;
import static wholoaded.probe.scan.Evidence.REACHABLE_IN_OWN_CODE;
import static wholoaded.probe.scan.Evidence.UNCONDITIONAL;
import static wholoaded.probe.scan.Evidence.UNGUARDED;
import static wholoaded.probe.scan.Scenario.application;
import static wholoaded.probe.scan.Scenario.running;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How sure the scan is that a broken call runs. In each test, {@code Lib.gone()} is removed. */
class EvidenceTest {
  private static final String TASK =
      "public class Task implements Runnable { public void run() { Lib.gone(); } }";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "if (Lib.yes) { Thread.yield(); } Lib.gone();",
        "for (int i = 0; i < 2; i++) { Thread.yield(); } Lib.gone();",
        "switch (Lib.one) { case 1: case 2: case 3: Thread.yield(); } Lib.gone();",
        "do { Lib.gone(); } while (!Lib.yes);",
        "if (!Lib.yes) { throw new IllegalStateException(); } Lib.gone();",
        "try { Lib.gone(); } catch (Exception e) {}",
        "try { Lib.gone(); } finally { Thread.yield(); }",
        "try { Thread.yield(); } catch (LinkageError e) {} Lib.gone();",
        "try { Lib.gone(); } catch (LinkageError e) {} Lib.gone();"
      })
  void noBranchSkipsItAndNothingCatchesIt(String code) {
    assertThrown(running(code)).usedBy("app.Main.run", UNCONDITIONAL);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "if (Lib.yes) { Lib.gone(); }",
        "if (!Lib.yes) { return; } Lib.gone();",
        "for (int i = 0; i < Lib.one; i++) { Lib.gone(); }",
        "switch (Lib.one) { case 1: case 2: case 3: Lib.gone(); }",
        "switch (Lib.one) { case 1: case 1000: Lib.gone(); }",
        "try { throw new Exception(); } catch (Exception e) { Lib.gone(); }"
      })
  void aBranchMaySkipIt(String code) {
    assertThrown(running(code)).usedBy("app.Main.run", REACHABLE_IN_OWN_CODE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Throwable",
        "Error",
        "LinkageError",
        "IncompatibleClassChangeError",
        "NoSuchMethodError"
      })
  void itsErrorIsCaught(String caught) {
    assertNotThrown(running("try { Lib.gone(); } catch (" + caught + " e) {}"))
        .usedBy("app.Main.run", GUARDED);
  }

  @Test
  void callerCatchesItsError() {
    assertNotThrown(
            running("try { Own.call(); } catch (LinkageError e) {}")
                .app("class Own { static void call() { Lib.gone(); } }"))
        .usedBy("app.Own.call", UNGUARDED);
  }

  @Test
  void nothingCallsItsMethod() {
    assertNotThrown(running("new Own();").app("class Own { public void call() { Lib.gone(); } }"))
        .usedBy("app.Own.call", UNGUARDED);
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
        .usedBy("app.Own.second", UNCONDITIONAL);
  }

  @Test
  void throughACallThatABranchMaySkip() {
    assertThrown(
            running("if (Lib.yes) { Own.call(); }")
                .app("class Own { static void call() { Lib.gone(); } }"))
        .usedBy("app.Own.call", REACHABLE_IN_OWN_CODE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"new Own();", "Own.count = 1;"})
  void throughTheInitializerOfASuperclass(String use) {
    assertThrown(
            running(use)
                .app(
                    "class Base { static { Lib.gone(); } }",
                    "class Own extends Base { static int count; }"))
        .usedBy("app.Base.<clinit>", UNCONDITIONAL);
  }

  @Test
  void classLiteralRunsNoInitializer() {
    assertNotThrown(running("Object type = Own.class;").app("class Own { static { Lib.gone(); } }"))
        .usedBy("app.Own.<clinit>", UNGUARDED);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Runnable task = new Task(); task.run();",
        "Runnable task = null; while (true) { if (task != null) { task.run(); return; } task = new"
            + " Task(); }"
      })
  void throughAVirtualCallOnAClassThatIsInstantiated(String code) {
    assertThrown(running(code).app(TASK)).usedBy("app.Task.run", REACHABLE_IN_OWN_CODE);
  }

  @Test
  void virtualCallSkipsAClassThatIsNeverInstantiated() {
    assertNotThrown(running("Runnable task = new Thread(); task.run();").app(TASK))
        .usedBy("app.Task.run", UNGUARDED);
  }

  @Test
  void throughTheBodyOfALambda() {
    assertThrown(running("Runnable task = () -> Lib.gone(); task.run();"))
        .usedBy("app.Main.lambda$run$0", REACHABLE_IN_OWN_CODE);
  }

  @Test
  void throughAServiceProvider() {
    String code =
        "java.util.ServiceLoader.load(Runnable.class,"
            + " Main.class.getClassLoader()).iterator().next().run();";
    assertThrown(
            running(code).app(TASK).service("java.lang.Runnable", "# The only one.\napp.Task\n"))
        .usedBy("app.Task.run", REACHABLE_IN_OWN_CODE);
  }

  @Test
  void inABundledLibraryRatherThanOwnCode() {
    assertThrown(
            running("Other.call();")
                .library(
                    "public class Other { public static void call() { if (Lib.yes) Lib.gone(); } }")
                .bundled())
        .usedBy("lib.Other.call", REACHABLE);
  }

  @ParameterizedTest
  @CsvSource({
    "public, start, UNCONDITIONAL",
    "private, start, UNGUARDED",
    "private, activate, UNCONDITIONAL",
    "protected, start, UNGUARDED",
    "protected, callback, UNCONDITIONAL"
  })
  void methodsOfTheEntryClassThatARuntimeMayCall(String access, String method, Evidence evidence) {
    String main =
        "public class Main extends Base { public static void run() {} %s void %s() { Lib.gone(); }"
            + " }";
    assertNotThrown(
            application(main.formatted(access, method))
                .library("public class Base { protected void callback() {} }"))
        .usedBy("app.Main." + method, evidence);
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
        .usedBy("app.Own.b", UNCONDITIONAL);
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

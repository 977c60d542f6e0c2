package wholoaded.probe.scan;

import static wholoaded.probe.scan.Scenario.running;
import static wholoaded.probe.scan.reach.Reach.GUARDED;
import static wholoaded.probe.scan.reach.Reach.SURE;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Code that relies on one class being a subtype of another. */
class VerificationTest {
  private static final String LIB =
      """
      public class Base {}
      public interface Task { default void run() {} }
      public class Lib extends Base implements Task {}
      """;

  @ParameterizedTest
  @ValueSource(strings = {"Main", "Own"})
  void classIsNoLongerASubclass(String user) {
    String method = "static Base give() { return new Lib(); }";
    Scenario.application(
            "public class Main { public static void run() { new Own(); } %s }"
                .formatted(user.equals("Main") ? method : ""),
            "class Own { %s }".formatted(user.equals("Own") ? method : ""))
        .library(LIB)
        .replace("public class Lib {}")
        .assertFails(VerifyError.class)
        .is("incompatible", "app." + user)
        .usedAtLeast(SURE);
  }

  @Test
  void caughtClassIsNoLongerThrowable() {
    running("new Own();")
        .app("class Own { void call() { try { Thread.yield(); } catch (Trouble e) {} } }")
        .library("public class Trouble extends RuntimeException {}")
        .replace("public class Trouble {}")
        .assertFails(VerifyError.class)
        .is("incompatible", "app.Own");
  }

  @Test
  void verifierNeedsAClassThatNoRunningCodeUses() {
    running("new Own();")
        .app("class Own { Base neverCalled() { return new Lib(); } }")
        .library(LIB)
        .remove("lib.Lib")
        .assertFails(NoClassDefFoundError.class)
        .is("missing-class", "lib.Lib")
        .usedBy("app.Own", SURE);
  }

  @Test
  void typeOfAPublicFieldIsNotNeededToLink() {
    running("new Own();")
        .app("class Own { public Lib field; }")
        .library(LIB)
        .remove("lib.Lib")
        .assertSurvives()
        .usedBy("app.Own", GUARDED);
  }

  @Test
  void classNoLongerImplementsTheInterfaceThatItIsCalledBy() {
    running("Task task = new Lib(); task.run();")
        .library(LIB)
        .replace("public class Lib {}")
        .assertFails(IncompatibleClassChangeError.class)
        .is("incompatible", "lib.Lib")
        .mentions("does not implement lib.Task");
  }

  @Test
  void objectThatIsTestedFirstNeedNotImplementIt() {
    running("Object lib = new Lib(); if (lib instanceof Task) ((Task) lib).run();")
        .library(LIB)
        .replace("public class Lib {}")
        .assertWorks();
  }
}

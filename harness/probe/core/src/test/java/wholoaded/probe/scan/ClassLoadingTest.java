package wholoaded.probe.scan;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static wholoaded.probe.scan.Scenario.application;
import static wholoaded.probe.scan.Scenario.running;
import static wholoaded.probe.scan.reach.Reach.GUARDED;
import static wholoaded.probe.scan.reach.Reach.SURE;

import java.util.List;
import org.json.JSONObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wholoaded.probe.scan.reach.Reach;

/** Classes that are missing, or of which no instance can be made. */
class ClassLoadingTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "new Gone();",
        "Object type = Gone.class;",
        "Object type = Gone[].class;",
        "Object array = new Gone[1];",
        "Object array = new Gone[1][1];"
      })
  void instructionThatAlwaysNeedsItsClass(String use) {
    running(use)
        .library("public class Gone {}")
        .remove("lib.Gone")
        .assertFails(NoClassDefFoundError.class)
        .is("missing-class", "lib.Gone")
        .usedBy("app.Main.run", SURE);
  }

  @Test
  void instanceofNeedsItsClassForAnObject() {
    running("boolean is = new Object() instanceof Gone;")
        .library("public class Gone {}")
        .remove("lib.Gone")
        .assertFails(NoClassDefFoundError.class)
        .is("missing-class", "lib.Gone");
  }

  @Test
  void castOfNullNeedsNoClass() {
    running("Object none = null; Gone gone = (Gone) none;")
        .library("public class Gone {}")
        .remove("lib.Gone")
        .assertSurvives()
        .usedBy("app.Main.run", SURE);
  }

  @Test
  void interfaceOfALambda() {
    running("Gone gone = () -> {};")
        .library("public interface Gone { void call(); }")
        .remove("lib.Gone")
        .assertFails(NoClassDefFoundError.class)
        .is("missing-class", "lib.Gone");
  }

  @Test
  void caughtExceptionIsNeededToVerifyItsCatcher() {
    running("Catcher.call();")
        .app("class Catcher { static void call() { try { Thread.yield(); } catch (Gone e) {} } }")
        .library("public class Gone extends RuntimeException {}")
        .remove("lib.Gone")
        .assertFails(NoClassDefFoundError.class)
        .is("missing-class", "lib.Gone")
        .usedBy("app.Catcher", SURE);
  }

  private static final String CATCHER =
      """
      class Catcher {
        static void call() {}
        void one() { try { Thread.yield(); } catch (One e) {} }
        void two() { try { Thread.yield(); } catch (Two e) {} }
      }\
      """;

  @Test
  void everyClassThatVerifyingNeedsIsFound() {
    assertBothAreNeeded(running("Catcher.call();").app(CATCHER), "app.Catcher", SURE);
  }

  @Test
  void everyClassThatVerifyingASupertypeNeedsIsFound() {
    Scenario heir = running("Heir.own();");
    heir.app(CATCHER, "class Heir extends Catcher { static void own() {} }");
    assertBothAreNeeded(heir, "app.Heir", SURE);
  }

  @Test
  void everyClassInTheSignaturesOfAnEntryClassIsFound() {
    Scenario main =
        application(
            "public class Main { public static void run() {}"
                + " public void one(One one) {} public void two(Two two) {} }");
    assertBothAreNeeded(main, "app.Main", SURE);
  }

  /** The JVM itself names only one of them, and not the same in every run. */
  private static void assertBothAreNeeded(Scenario scenario, String user, Reach reach) {
    List<JSONObject> faults =
        scenario
            .library(
                "public class One extends RuntimeException {}",
                "public class Two extends RuntimeException {}")
            .remove("lib.One")
            .remove("lib.Two")
            .assertThrows(NoClassDefFoundError.class)
            .all("faults");
    assertEquals(2, faults.size());
    new Finding(faults.get(0)).is("missing-class", "lib.One").usedBy(user, reach);
    new Finding(faults.get(1)).is("missing-class", "lib.Two").usedBy(user, reach);
  }

  @Test
  void missingSupertypeIsBlamedRatherThanTheClassAskedFor() {
    running("new Lib();")
        .library("public class Lib implements Gone {}", "public interface Gone {}")
        .remove("lib.Gone")
        .assertFails(NoClassDefFoundError.class)
        .is("missing-class", "lib.Gone")
        .has("asked", "lib.Lib");
  }

  @Test
  void supertypeOfTheEntryClass() {
    application("public class Main extends Gone { public static void run() {} }")
        .library("public class Gone {}")
        .remove("lib.Gone")
        .assertFails(NoClassDefFoundError.class)
        .is("missing-class", "lib.Gone")
        .usedBy("app.Main", SURE);
  }

  @Test
  void signatureInTheEntryClass() {
    application("public class Main { public static void run() {} public void take(Gone gone) {} }")
        .library("public class Gone {}")
        .remove("lib.Gone")
        .assertFails(NoClassDefFoundError.class)
        .usedBy("app.Main", SURE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "class User { Gone field; }",
        "class User { void take(int n, Gone[] all) {} }",
        "class User { Gone give() { return null; } }",
        "@Gone class User {}"
      })
  void declarationAloneNeedsNoClass(String user) {
    running("new User();")
        .app(user)
        .library("public @interface Gone {}")
        .remove("lib.Gone")
        .assertSurvives()
        .is("missing-class", "lib.Gone")
        .usedBy("app.User", GUARDED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"abstract class", "interface"})
  void newOfWhatCanHaveNoInstance(String sort) {
    running("new Lib();")
        .library("public class Lib {}")
        .replace("public " + sort + " Lib {}")
        .assertFails(InstantiationError.class)
        .is("incompatible", "lib.Lib")
        .usedBy("app.Main.run", SURE);
  }

  @Test
  void classThatBecameAbstractCanStillBeExtended() {
    running("new Lib() {}; Object array = new Lib[1];")
        .library("public class Lib {}")
        .replace("public abstract class Lib {}")
        .assertWorks();
  }

  @Test
  void classWithADashInItsNameIsReadLikeAnyOther() {
    running("XUtil.call();")
        .app("class XUtil { static void call() { new Gone(); } }")
        .rename("app.XUtil", "app.-Util")
        .library("public class Gone {}")
        .remove("lib.Gone")
        .assertFails(NoClassDefFoundError.class)
        .usedBy("app.-Util.call", SURE);
  }
}

package wholoaded.probe.scan;

import static wholoaded.probe.scan.Scenario.running;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A member that is there may still be closed to the class that uses it. */
class AccessTest {
  private static final String LIB = "public class Lib { public static void greet() {} }";

  @ParameterizedTest
  @ValueSource(strings = {"private", "", "protected"})
  void methodIsNoLongerPublic(String access) {
    running("Lib.greet();")
        .library(LIB)
        .replace("public class Lib { " + access + " static void greet() {} }")
        .assertFails(IllegalAccessError.class)
        .isMissingMember("lib.Lib", "greet(): void");
  }

  @Test
  void classIsNoLongerPublic() {
    running("Lib.greet();")
        .library(LIB)
        .replace("class Lib { public static void greet() {} }")
        .assertFails(IllegalAccessError.class)
        .has("name", "lib.Lib");
  }

  @Test
  void protectedIsOpenToASubclass() {
    running("Sub.call();")
        .app("class Sub extends Lib { static void call() { Lib.greet(); } }")
        .library(LIB)
        .replace("public class Lib { protected static void greet() {} }")
        .assertWorks();
  }

  @Test
  void onlyTheCallerWithoutAccessIsBlamed() {
    running("Heir.call(); Lib.greet();")
        .app("class Heir extends Lib { static void call() { Lib.greet(); } }")
        .library(LIB)
        .replace("public class Lib { protected static void greet() {} }")
        .assertFails(IllegalAccessError.class)
        .has("user", "app.Main.run");
  }

  @Test
  void packageIsSharedWithinOneLoader() {
    callingFromTheSamePackage().bundled().assertWorks();
  }

  @Test
  void packageIsNotSharedBetweenLoaders() {
    callingFromTheSamePackage()
        .assertFails(IllegalAccessError.class)
        .has("user", "lib.Friend.call");
  }

  @Test
  void protectedNestedClassIsPublicToTheJvm() {
    running("Lib.Inner.greet();")
        .library("public class Lib { public static class Inner { public static void greet() {} } }")
        .replace(
            "public class Lib { protected static class Inner { public static void greet() {} } }")
        .assertWorks();
  }

  @Test
  void nestmatesShareTheirPrivateMembers() {
    running("class Local { private int size; } new Local().size = 1;").assertWorks();
  }

  private static Scenario callingFromTheSamePackage() {
    return running("Friend.call();")
        .app("package lib; public class Friend { public static void call() { Lib.greet(); } }")
        .library(LIB)
        .replace("public class Lib { static void greet() {} }");
  }
}

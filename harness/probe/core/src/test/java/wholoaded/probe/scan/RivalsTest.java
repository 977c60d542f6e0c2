package wholoaded.probe.scan;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static wholoaded.probe.scan.Scenario.running;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Two jars have a class, and another machine's directory may list the other one first. */
class RivalsTest {
  private static final String LIB = "public class Lib { public static void greet() {} }";

  @Test
  void copyThatLostLacksTheMember() {
    Finding fault =
        running("Lib.greet();")
            .library(LIB)
            .rival("public class Lib {}")
            .assertFails(NoSuchMethodError.class)
            .isMissingMember("lib.Lib", "greet(): void");
    assertEquals("rival", Path.of(fault.json().getString("lacking")).getFileName().toString());
  }

  @Test
  void copyThatLostInheritsTheMember() {
    running("Lib.greet();")
        .library(LIB)
        .rival(LIB.replace("Lib", "Base"), "public class Lib extends Base {}")
        .assertWorks();
  }

  @Test
  void callerWouldBeReplacedToo() {
    running("Caller.call();")
        .library(LIB, "public class Caller { public static void call() { Lib.greet(); } }")
        .rival("public class Lib {}", "public class Caller { public static void call() {} }")
        .assertWorks();
  }
}

package wholoaded.probe.scan;

import static wholoaded.probe.scan.Scenario.running;
import static wholoaded.probe.scan.reach.Reach.SURE;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The JVM refuses to derive a class from supertypes that do not allow it (JVMS 5.3.5). */
class SupertypesTest {
  private static final String OTHER = " final class Other extends Lib {}";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "public final class Lib {}",
        "public interface Lib {}",
        "public sealed class Lib {}" + OTHER,
        "public class Lib { public final void greet() {} }"
      })
  void superclassThatCannotBeExtendedSo(String lib) {
    extending()
        .replace(lib)
        .assertFails(IncompatibleClassChangeError.class)
        .is("unloadable", "app.Sub")
        .usedBy("app.Main.run", SURE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"private final", "final", "public static final"})
  void finalMethodThatIsNotOverridden(String modifiers) {
    extending().replace("public class Lib { " + modifiers + " void greet() {} }").assertWorks();
  }

  @Test
  void superclassIsNoLongerPublic() {
    extending()
        .replace("class Lib { public Lib() {} }")
        .assertFails(IllegalAccessError.class)
        .is("unloadable", "app.Sub");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "public class Lib {}",
        "public sealed interface Lib {} final class Other implements Lib {}"
      })
  void interfaceThatCannotBeImplemented(String lib) {
    implementing()
        .replace(lib)
        .assertFails(IncompatibleClassChangeError.class)
        .is("unloadable", "app.Sub");
  }

  @Test
  void interfaceIsNoLongerPublic() {
    implementing()
        .replace("interface Lib {}")
        .assertFails(IllegalAccessError.class)
        .is("unloadable", "app.Sub");
  }

  @Test
  void classIsItsOwnSuperclass() {
    running("new One();")
        .library("public class One extends Two {} class Two extends Top {} class Top {}")
        .patch("lib.Two", bytes -> Bytecode.replace(bytes, "lib/Top", "lib/One"))
        .assertFails(ClassCircularityError.class)
        .is("unloadable", "lib.One");
  }

  private static Scenario extending() {
    return running("new Sub();")
        .app("class Sub extends Lib { public void greet() {} }")
        .library("public class Lib {}");
  }

  private static Scenario implementing() {
    return running("new Sub();")
        .app("class Sub implements Lib {}")
        .library("public interface Lib {}");
  }
}

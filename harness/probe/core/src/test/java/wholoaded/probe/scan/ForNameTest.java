package wholoaded.probe.scan;

import static wholoaded.probe.scan.Scenario.running;
import static wholoaded.probe.scan.reach.Reach.GUARDED;
import static wholoaded.probe.scan.reach.Reach.SURE;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code Class.forName} with a name that the method itself shows. */
class ForNameTest {
  private static final String LIB = "public class Gone {} public class Lib extends Gone {}";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Class.forName(\"lib.Gone\");",
        "String name = \"lib.Gone\"; Thread.yield(); Class.forName(name);",
        "try { Class.forName(\"lib.Gone\"); } catch (LinkageError e) {}"
      })
  void classIsMissing(String code) {
    without(code)
        .assertFails(ClassNotFoundException.class)
        .is("missing-class", "lib.Gone")
        .usedBy("app.Main.run", SURE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ClassNotFoundException", "ReflectiveOperationException", "Exception"})
  void missIsCaught(String caught) {
    without("try { Class.forName(\"lib.Gone\"); } catch (" + caught + " e) {}")
        .assertSurvives()
        .usedBy("app.Main.run", GUARDED);
  }

  @Test
  void missingSuperclassIsNoClassNotFoundException() {
    without("try { Class.forName(\"lib.Lib\"); } catch (ClassNotFoundException e) {}")
        .assertFails(NoClassDefFoundError.class)
        .is("missing-class", "lib.Gone")
        .usedBy("app.Main.run", SURE);
  }

  @Test
  void initializerRuns() {
    without("Class.forName(\"app.Own\");")
        .app("class Own { static { new Gone(); } }")
        .assertFails(NoClassDefFoundError.class)
        .usedBy("app.Own.<clinit>", SURE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Class.forName(Math.abs(1) == 1 ? \"app.Main\" : \"lib.Gone\");",
        "String name = \"lib.Gone\"; name = \"app.Main\"; Class.forName(name);",
        "Class.forName(\"[Lapp.Main;\");",
        "Class.forName(\"org.json.JSONObject\", false, ClassLoader.getSystemClassLoader());"
      })
  void nameThatIsNotKnownToBeMissing(String code) {
    without(code).assertWorks();
  }

  private static Scenario without(String code) {
    return running(code).library(LIB).remove("lib.Gone");
  }
}

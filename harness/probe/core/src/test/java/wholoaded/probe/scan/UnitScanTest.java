package wholoaded.probe.scan;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static wholoaded.probe.scan.Scenario.running;
import static wholoaded.probe.scan.reach.Reach.SURE;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.json.JSONObject;
import org.junit.jupiter.api.Test;

/** What a scan's reply lists, and whose code it checks. */
class UnitScanTest {
  @Test
  void saysWhatEachNameGave() {
    JSONObject scan =
        running("new Lib(); new Gone();")
            .library("public class Lib {}", "public class Gone {}")
            .remove("lib.Gone")
            .deploy()
            .scan();
    assertEquals(List.of("app.Main"), scan.getJSONArray("held").toList());
    assertEquals(List.of("app.Main"), scan.getJSONArray("entries").toList());
    assertEquals(Set.of("app.Main"), definedBy("application", scan));
    assertEquals(Set.of("lib.Lib"), definedBy("parent", scan));
    assertTrue(definedBy("bootstrap", scan).contains("java.lang.Object"));
    assertEquals("java.lang.ClassNotFoundException", scan.query("/threw/lib.Gone/type"));
  }

  private static Set<String> definedBy(String loader, JSONObject scan) {
    JSONObject bySource = scan.getJSONObject("defined").getJSONObject(loader);
    Set<String> names = new HashSet<>();
    bySource.keySet().forEach(source -> names.addAll(bySource.getJSONObject(source).keySet()));
    return names;
  }

  @Test
  void listsCopiesOnlyOfAClassThatHasSeveral() {
    JSONObject copies =
        running("new Lib();")
            .library("public class Lib {}")
            .duplicate("lib.Lib")
            .deploy()
            .scan()
            .getJSONObject("copies");
    assertEquals(Set.of("lib.Lib"), copies.keySet());
    assertEquals(2, copies.getJSONArray("lib.Lib").length());
  }

  @Test
  void faultIsListedOnceForEachJarThatHasIt() {
    Scenario.Result result =
        running("Lib.call(); new Gone(); new Gone();")
            .library(
                "public class Lib { public static void call() { new Gone(); } }",
                "public class Gone {}")
            .bundled()
            .remove("lib.Gone")
            .assertThrows(NoClassDefFoundError.class);
    assertEquals(
        List.of("app.Main.run", "lib.Lib.call"),
        result.all("faults").stream().map(fault -> fault.get("user")).toList());
  }

  @Test
  void copyThatLostIsNotChecked() {
    withAStaleCopy().assertWorks();
  }

  @Test
  void copyThatWonIsChecked() {
    withAStaleCopy()
        .childFirst()
        .assertFails(NoClassDefFoundError.class)
        .usedBy("lib.Lib.call", SURE);
  }

  private static Scenario withAStaleCopy() {
    return running("Lib.call();")
        .library(
            "public class Lib { public static void call() { new Gone(); } }",
            "public class Gone {}")
        .duplicate("lib.Lib")
        .replace("public class Lib { public static void call() {} }")
        .remove("lib.Gone");
  }
}

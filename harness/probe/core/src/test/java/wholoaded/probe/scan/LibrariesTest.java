package wholoaded.probe.scan;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static wholoaded.probe.scan.Scenario.running;

import java.util.List;
import org.json.JSONObject;
import org.junit.jupiter.api.Test;

/** What a jar says of itself is passed on to the harness. */
class LibrariesTest {
  @Test
  void everyJarIsNamedButOnlyAFaultyOneIsReadFurther() {
    JSONObject library = application().deploy().all("libraries").get(0);
    assertEquals("version=1", library.query("/pom_properties/0"));
    assertFalse(library.has("poms"));
  }

  @Test
  void jarWithAFaultTellsWhatItNeeds() {
    JSONObject library = application().remove("lib.Gone").deploy().all("libraries").get(0);
    assertEquals("<project/>", library.query("/poms/0"));
    assertEquals("lib;resolution:=optional", library.get("imports"));
    assertEquals(List.of("other.Feature"), library.getJSONArray("probes").toList());
  }

  private static Scenario application() {
    return running("new Gone(); String absent = \"other.Feature\", own = \"app.Main\";")
        .library("public class Gone {}")
        .resource("META-INF/maven/acme/app/pom.properties", "version=1")
        .resource("META-INF/maven/acme/app/pom.xml", "<project/>")
        .resource("META-INF/MANIFEST.MF", "Import-Package: lib;resolution:=optional\n");
  }
}

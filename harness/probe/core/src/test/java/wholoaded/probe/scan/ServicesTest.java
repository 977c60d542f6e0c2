package wholoaded.probe.scan;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static wholoaded.probe.scan.Scenario.running;
import static wholoaded.probe.scan.reach.Reach.GUARDED;
import static wholoaded.probe.scan.reach.Reach.SURE;

import java.util.ServiceConfigurationError;
import org.json.JSONObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The providers that files list, and the code that looks for them. */
class ServicesTest {
  private static final String LOAD = "java.util.ServiceLoader.load(Codec.class)";
  private static final String ITERATE = "for (Codec each : " + LOAD + ") {}";

  @Test
  void providerIsMissing() {
    assertRefused(listing(ITERATE).remove("lib.Zip")).has("problem", "is missing");
  }

  @Test
  void providerLacksItsSuperclass() {
    Scenario.Result result =
        listing(ITERATE).remove("lib.Base").assertThrows(NoClassDefFoundError.class);
    provider(result).has("needs", "lib.Base");
  }

  @Test
  void providerIsNotASubtype() {
    assertRefused(listing(ITERATE).replace("public class Zip {}"))
        .has("problem", "is not a subtype of lib.Codec");
  }

  @Test
  void providerImplementsAnotherLoadersCopyOfTheService() {
    assertRefused(listing(ITERATE).duplicate("lib.Codec").childFirst())
        .has("problem", "is not a subtype of lib.Codec");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "public class Zip implements Codec { public Zip(int level) {} }",
        "public class Zip implements Codec { Zip() {} }",
        "class Zip implements Codec { public Zip() {} }",
        "public abstract class Zip implements Codec {}"
      })
  void providerCannotBeMade(String zip) {
    assertRefused(listing(ITERATE).replace(zip))
        .has("problem", "has no public constructor without parameters");
  }

  @Test
  void lookUpOfAll() {
    JSONObject service = service(listing(ITERATE).deploy());
    new Finding(service).has("name", "lib.Codec").has("takes_first", false);
    new Finding(service.getJSONObject("lookup")).usedBy("app.Main.run", SURE);
  }

  @Test
  void lookUpOfTheFirst() {
    new Finding(service(listing(LOAD + ".findFirst();").deploy())).has("takes_first", true);
  }

  @Test
  void lookUpThatGetsOverABadProvider() {
    Scenario.Result result =
        listing("try { " + ITERATE + " } catch (java.util.ServiceConfigurationError e) {}")
            .remove("lib.Zip")
            .deploy();
    assertNull(result.thrown());
    new Finding(service(result).getJSONObject("lookup")).usedBy("app.Main.run", GUARDED);
  }

  @Test
  void noLookUp() {
    new Finding(service(listing("").deploy())).has("lookup", null);
  }

  @Test
  void classInAFrameworksListIsMissing() {
    running("")
        .resource("META-INF/spring.factories", "# lib.Old\nlib.Codec=\\\n  lib.Zip\n")
        .library("public interface Codec {}", "public class Zip {}")
        .remove("lib.Zip")
        .assertSurvives()
        .is("missing-class", "lib.Zip")
        .has("user", "META-INF/spring.factories");
  }

  private static Scenario listing(String statements) {
    return running(statements)
        .resource("META-INF/services/lib.Codec", "# The only one.\n\n lib.Zip # Fast.\n")
        .library(
            "public interface Codec {}",
            "public class Base {}",
            "public class Zip extends Base implements Codec {}");
  }

  private static Finding assertRefused(Scenario scenario) {
    return provider(scenario.assertThrows(ServiceConfigurationError.class));
  }

  private static Finding provider(Scenario.Result result) {
    return new Finding(service(result).getJSONArray("providers").getJSONObject(0))
        .has("name", "lib.Zip");
  }

  private static JSONObject service(Scenario.Result result) {
    assertEquals(1, result.all("services").size());
    return result.all("services").get(0);
  }
}

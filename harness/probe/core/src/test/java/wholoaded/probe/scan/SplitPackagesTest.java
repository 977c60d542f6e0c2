package wholoaded.probe.scan;

import static wholoaded.probe.scan.Scenario.running;
import static wholoaded.probe.scan.reach.Reach.SURE;
import static wholoaded.probe.scan.reach.Reach.UNUSED;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One package in two jars, of which one is sealed or signed. */
class SplitPackagesTest {
  private static final String FRIEND = "package lib; public class Friend {}";

  @ParameterizedTest
  @ValueSource(strings = {"new Lib(); new Friend();", "new Friend(); new Lib();"})
  void sealed(String statements) {
    sharing(statements)
        .seal()
        .assertFails(SecurityException.class)
        .is("split-package", "lib")
        .mentions("library.jar")
        .mentions("sealed")
        .usedBy("app.Main.run", SURE);
  }

  @Test
  void signed() {
    sharing("new Lib(); new Friend();")
        .sign()
        .assertFails(SecurityException.class)
        .is("split-package", "lib")
        .mentions("different signers")
        .usedBy("app.Main.run", SURE);
  }

  @Test
  void onlyOneOfTheJarsIsUsed() {
    sharing("new Friend();").sign().assertSurvives().usedAtMost(UNUSED);
  }

  @Test
  void twoUnsignedJarsAreUsedAndTheSignedOneIsNot() {
    sharing("new Friend(); new Other();")
        .library("public class Other {}")
        .rival("public class Other {}")
        .remove("lib.Other")
        .sign()
        .assertSurvives()
        .usedAtMost(UNUSED);
  }

  @Test
  void subclassesInAnotherPackageAreNotBlamed() {
    sharing("new One(); new Two();")
        .app("class One extends Lib {}", "class Two extends Friend {}")
        .sign()
        .assertFails(SecurityException.class)
        .is("split-package", "lib")
        .usedAtLeast(SURE);
  }

  @Test
  void entryClassIsOneOfTheSides() {
    running("new Sibling();")
        .library("package app; public class Sibling {}")
        .bundled()
        .sign()
        .assertFails(SecurityException.class)
        .is("split-package", "app")
        .usedAtLeast(SURE);
  }

  @Test
  void packageThatOneJarHolds() {
    running("new Lib();").library("public class Lib {}").bundled().sign().assertWorks();
  }

  @Test
  void eachLoaderHasItsOwnPackage() {
    running("new Lib(); new Friend();")
        .app(FRIEND)
        .library("public class Lib {}")
        .sign()
        .assertWorks();
  }

  private static Scenario sharing(String statements) {
    return running(statements).app(FRIEND).library("public class Lib {}").bundled();
  }
}

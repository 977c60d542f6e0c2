package wholoaded.probe.scan;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import wholoaded.probe.scan.link.Fault;

/** What is read from errors that other runtimes and JVMs throw when a class is asked for. */
class FaultTest {
  @ParameterizedTest
  @ValueSource(strings = {"lib/Gone", "lib.Gone", "Llib/Gone;", "[[Llib/Gone;"})
  void missingClassInEachSpelling(String message) {
    faultOf(new NoClassDefFoundError(message))
        .is("missing-class", "lib.Gone")
        .has("asked", "app.Asked")
        .has("detail", "");
  }

  @Test
  void plainMissIsOfTheClassAskedFor() {
    faultOf(new ClassNotFoundException("app.Asked not found by bundle [3]"))
        .is("missing-class", "app.Asked")
        .has("error", "java.lang.NoClassDefFoundError");
  }

  @Test
  void deepestLinkageErrorDecides() {
    Throwable inner =
        new NoClassDefFoundError("lib/Base").initCause(new NoClassDefFoundError("lib/Gone"));
    faultOf(new ClassNotFoundException("app.Asked", inner)).is("missing-class", "lib.Gone");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          lib/New has been compiled by a more recent version of the Java Runtime | lib.New
          lib/New : Unsupported major.minor version 61.0                         | lib.New
          Preview features are not enabled                                       | app.Asked
          """)
  void unsupportedVersion(String message, String name) {
    faultOf(new UnsupportedClassVersionError(message))
        .is("unsupported-version", name)
        .mentions(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          have different Class objects for the type lib/Token used in the signature    | lib.Token
          previously initiated loading for a different type with name "lib/Token"      | lib.Token
          loader 'app' wants to load class lib.Token. A different class was loaded     | lib.Token
          loader 'app' wants to load interface lib.Token. A different one was loaded   | lib.Token
          in words that no JVM has used yet                                            | app.Asked
          """)
  void loaderConstraint(String message, String name) {
    faultOf(new LinkageError("loader constraint violation: " + message))
        .is("split-type", name)
        .has("error", "java.lang.LinkageError");
  }

  @Test
  void refusedForSecurity() {
    faultOf(new SecurityException("Prohibited package name"))
        .is("unloadable", "app.Asked")
        .has("error", "java.lang.SecurityException")
        .mentions("Prohibited package name");
  }

  @Test
  void errorWithoutAMessage() {
    faultOf(new VerifyError())
        .is("incompatible", "app.Asked")
        .has("error", "java.lang.VerifyError");
  }

  private static Finding faultOf(Throwable thrown) {
    return new Finding(Fault.ofClass("app.Asked", thrown).toJson());
  }
}

package wholoaded.probe.scan;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static wholoaded.probe.scan.Bytecode.replace;
import static wholoaded.probe.scan.Scenario.running;

import java.io.IOException;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wholoaded.probe.files.Bytes;
import wholoaded.probe.scan.index.ClassFile;
import wholoaded.probe.scan.index.ClassFileReader;

/** A class file that is damaged, or too new, is a fault and does not end the scan. */
class ClassFileTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 7, 40})
  void truncated(int length) {
    running("new Own();")
        .app("class Own {}")
        .patch("app.Own", bytes -> Arrays.copyOf(bytes, length))
        .assertFails(ClassFormatError.class)
        .is("unloadable", "app.Own");
  }

  @ParameterizedTest
  @ValueSource(strings = {"(Q)V", "(JJJ", "JJJJ", "(L)V"})
  void damagedDescriptor(String descriptor) {
    running("new Own();")
        .app("class Own { void take(long n) {} }")
        .patch("app.Own", bytes -> replace(bytes, "(J)V", descriptor))
        .assertFails(ClassFormatError.class)
        .is("unloadable", "app.Own");
  }

  @Test
  void holdsAClassOfAnotherName() {
    running("new Own();")
        .app("class Own {}")
        .patch("app.Own", bytes -> replace(bytes, "app/Own", "app/Odd"))
        .assertFails(NoClassDefFoundError.class)
        .is("unloadable", "app.Own")
        .mentions("wrong name");
  }

  @Test
  void tooNewASupertypeIsBlamedRatherThanTheClassAskedFor() {
    running("new Lib();")
        .library("public class Lib extends Base {}", "public class Base {}")
        .patch("lib.Base", ClassFileTest::fromTheFuture)
        .assertFails(UnsupportedClassVersionError.class)
        .is("unsupported-version", "lib.Base")
        .has("asked", "lib.Lib");
  }

  @Test
  void codeThatIsTooNewIsStillRead() {
    Scenario.Result result =
        running("new Gone();")
            .library("public class Gone {}")
            .remove("lib.Gone")
            .patch("app.Main", ClassFileTest::fromTheFuture)
            .deploy();
    assertInstanceOf(UnsupportedClassVersionError.class, result.thrown());
    assertEquals(2, result.faults().length());
    new Finding(result.faults().getJSONObject(0)).is("missing-class", "lib.Gone");
    new Finding(result.faults().getJSONObject(1)).is("unsupported-version", "app.Main");
  }

  @Test
  void tellsAHostItsMembersAndAnnotations() throws IOException {
    ClassFile file =
        ClassFileReader.read(
            "Sample",
            "here",
            Bytes.of(Sample.class.getResource("ClassFileTest$Sample.class")),
            null);
    assertTrue(file.declares("call(I)V"));
    assertTrue(file.declares("SIZE:I"));
    assertFalse(file.declares("call()V"));
    assertTrue(file.hasAnnotation("java.lang.FunctionalInterface"));
    assertFalse(file.hasAnnotation("java.lang.Deprecated"));
  }

  @FunctionalInterface
  interface Sample {
    int SIZE = 1;

    void call(int times);
  }

  /** With a major version that neither the JVM nor ASM knows. */
  private static byte[] fromTheFuture(byte[] bytes) {
    return Bytecode.withVersion(bytes, 120);
  }
}

package wholoaded.probe.scan;

import static wholoaded.probe.scan.Scenario.running;
import static wholoaded.probe.scan.reach.Reach.NEEDED;
import static wholoaded.probe.scan.reach.Reach.UNUSED;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A lambda implements the interface as it was when the lambda was compiled. */
class LambdasTest {
  private static final String LIB = "public interface Lib { void call(String text); %s }";

  @Test
  void interfaceHasAnotherAbstractMethod() {
    withAnAddedMethod("lib.added();")
        .assertFails(AbstractMethodError.class)
        .isMissingMember("lib.Lib", "added(): void")
        .usedAtLeast(NEEDED);
  }

  @Test
  void addedMethodThatNothingCalls() {
    withAnAddedMethod("lib.call(null);").assertSurvives().usedAtMost(UNUSED);
  }

  @Test
  void methodTakesAnotherType() {
    running("Lib.use(text -> {});")
        .library(LIB.formatted("static void use(Lib lib) { lib.call(null); }"))
        .bundled()
        .replace(
            """
            public interface Lib {
              void call(CharSequence text);
              static void use(Lib lib) { lib.call(null); }
            }
            """)
        .assertFails(AbstractMethodError.class)
        .isMissingMember("lib.Lib", "call(java.lang.CharSequence): void")
        .usedAtLeast(NEEDED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"default void added() {}", "boolean equals(Object other);"})
  void addedMethodThatHasCode(String added) {
    running("Lib lib = text -> {}; lib.equals(lib);")
        .library(LIB.formatted(""))
        .replace(LIB.formatted(added))
        .assertWorks();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "public interface Both extends Any<String> { void call(String text); }",
        "public interface Both extends Any<String>, Lib {}"
      })
  void bridgeImplementsTheOtherMethod(String both) {
    running("Both both = text -> {}; Any<String> any = both; any.call(null);")
        .library(LIB.formatted(""), "public interface Any<T> { void call(T value); }", both)
        .assertWorks();
  }

  @Test
  void interfaceBecameAClass() {
    running("Lib lib = text -> {};")
        .library(LIB.formatted(""))
        .replace("public abstract class Lib { public abstract void call(String text); }")
        .assertFails(BootstrapMethodError.class)
        .is("incompatible", "lib.Lib");
  }

  @Test
  void interfaceBecameSealed() {
    running("Lib lib = text -> {};")
        .library(LIB.formatted(""))
        .replace("public sealed interface Lib {} final class Only implements Lib {}")
        .assertFails(InternalError.class)
        .is("incompatible", "lib.Lib");
  }

  private static Scenario withAnAddedMethod(String call) {
    return running("Lib lib = text -> {}; " + call)
        .library(LIB.formatted("default void added() {}"))
        .replace(LIB.formatted("void added();"));
  }
}

package wholoaded.probe.scan;

import static wholoaded.probe.scan.Scenario.running;
import static wholoaded.probe.scan.reach.Reach.NEEDED;
import static wholoaded.probe.scan.reach.Reach.UNUSED;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Calls that link, and fail once the JVM looks for the code to run (JVMS 5.4.5 and 5.4.6). */
class SelectionTest {
  private static final String DEFAULT = "public interface Lib { default void greet() {} }";
  private static final String ABSTRACT = "public interface Lib { void greet(); }";
  private static final String SECOND_DEFAULT = "public interface Other { default void greet() {} }";

  @Test
  void methodOfAnInterfaceLostItsDefault() {
    implementing("Lib lib = new Impl(); lib.greet();", "")
        .replace(ABSTRACT)
        .assertFails(AbstractMethodError.class)
        .isMissingMember("app.Impl", "greet(): void")
        .usedAtLeast(NEEDED);
  }

  @Test
  void methodThatNothingCallsNeedsNoImplementation() {
    implementing("new Impl();", "").replace(ABSTRACT).assertSurvives().usedAtMost(UNUSED);
  }

  @Test
  void bundledLibraryCallsAMethodThatItHasAdded() {
    running("new Sub().call();")
        .app("class Sub extends Lib {}")
        .library("public abstract class Lib { public void call() {} }")
        .bundled()
        .replace(
            """
            public abstract class Lib {
              public void call() { added(); }
              protected abstract void added();
            }
            """)
        .assertFails(AbstractMethodError.class)
        .isMissingMember("app.Sub", "added(): void")
        .usedAtLeast(NEEDED);
  }

  @Test
  void subinterfaceMakesADefaultAbstractAgain() {
    implementing("Lib lib = new Impl(); lib.greet();", "")
        .replace("public interface Other extends Lib { void greet(); }")
        .assertFails(AbstractMethodError.class)
        .isMissingMember("app.Impl", "greet(): void");
  }

  @Test
  void abstractMethodOfASuperclassBeatsADefault() {
    running("new Sub().greet();")
        .app("class Sub extends Base implements Lib {}")
        .library(DEFAULT, "public abstract class Base {}")
        .replace("public abstract class Base { public abstract void greet(); }")
        .assertFails(AbstractMethodError.class)
        .isMissingMember("app.Sub", "greet(): void");
  }

  @Test
  void methodWithPackageAccessIsNotOverriddenFromAnotherPackage() {
    withPackageAccess("public class Sub extends Lib { protected void greet() {} }")
        .assertFails(AbstractMethodError.class)
        .isMissingMember("app.Sub", "greet(): void");
  }

  @Test
  void methodWithPackageAccessIsOverriddenByWayOfItsPackage() {
    withPackageAccess("public class Sub extends Middle { protected void greet() {} }")
        .library("public abstract class Middle extends Lib { protected abstract void greet(); }")
        .assertWorks();
  }

  @Test
  void twoDefaultsClash() {
    implementing("new Impl().greet();", "")
        .replace(SECOND_DEFAULT)
        .assertFails(IncompatibleClassChangeError.class)
        .isMissingMember("app.Impl", "greet(): void")
        .mentions("lib.Lib and lib.Other both have a default")
        .usedAtLeast(NEEDED);
  }

  @Test
  void defaultClashesWithOneOfTheJdk() {
    running("new Impl().spliterator();")
        .app(
            """
            class Impl implements Lib, Iterable<String> {
              public java.util.Iterator<String> iterator() { return java.util.List.of("").iterator(); }
            }
            """)
        .library("public interface Lib {}")
        .replace(
            """
            import java.util.Spliterator;
            public interface Lib { default Spliterator<?> spliterator() { return null; } }
            """)
        .assertFails(IncompatibleClassChangeError.class)
        .mentions("lib.Lib and java.lang.Iterable both have a default");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "public interface Other extends Lib { default void greet() {} }",
        "public interface Other { void greet(); }",
        "public interface Other { static void greet() {} }"
      })
  void secondDeclarationThatIsNoClash(String other) {
    implementing("new Impl().greet();", "").replace(other).assertWorks();
  }

  @Test
  void ownMethodSettlesAClash() {
    implementing("new Impl().greet();", "public void greet() {}")
        .replace(SECOND_DEFAULT)
        .assertWorks();
  }

  @ParameterizedTest
  @ValueSource(strings = {"void close();", "default void close() {}"})
  void implementationIsNotPublic(String added) {
    implementing("new Impl().greet();", "protected void close() {}")
        .bundled()
        .replace("public interface Lib { default void greet() { close(); } " + added + " }")
        .assertFails(IllegalAccessError.class)
        .isMissingMember("app.Impl", "close(): void")
        .usedAtLeast(NEEDED);
  }

  @Test
  void implementationThatIsNotPublicCanBeCalledOnItsClass() {
    implementing("new Impl().close();", "protected void close() {}")
        .replace("public interface Lib { void close(); }")
        .assertSurvives()
        .usedAtMost(UNUSED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"private", "static"})
  void methodThatCannotImplementIsPassedOver(String modifier) {
    implementing("new Impl().greet();", modifier + " void close() {}")
        .bundled()
        .replace("public interface Lib { default void greet() { close(); } void close(); }")
        .assertFails(AbstractMethodError.class)
        .isMissingMember("app.Impl", "close(): void");
  }

  @Test
  void superCallOfAMethodThatBecameAbstract() {
    running("new Sub().greet();")
        .app("class Sub extends Lib { public void greet() { super.greet(); } }")
        .library("public class Lib { public void greet() {} }")
        .replace("public abstract class Lib { public abstract void greet(); }")
        .assertFails(AbstractMethodError.class)
        .isMissingMember("lib.Lib", "greet(): void")
        .has("user", "app.Sub.greet");
  }

  @Test
  void superCallOfADefaultThatIsGone() {
    implementing("new Impl().greet();", "public void greet() { Lib.super.greet(); }")
        .replace(ABSTRACT)
        .assertFails(AbstractMethodError.class)
        .isMissingMember("lib.Lib", "greet(): void");
  }

  @Test
  void superCallOfDefaultsThatClash() {
    running("new Sub().greet();")
        .app("class Sub extends Base { public void greet() { super.greet(); } }")
        .library(DEFAULT, "public interface Other {}", "public class Base implements Lib, Other {}")
        .replace(SECOND_DEFAULT)
        .assertFails(IncompatibleClassChangeError.class)
        .isMissingMember("lib.Base", "greet(): void");
  }

  private static Scenario implementing(String statements, String members) {
    return running(statements)
        .app("class Impl implements Lib, Other { " + members + " }")
        .library(DEFAULT, "public interface Other {}");
  }

  private static Scenario withPackageAccess(String sub) {
    String lib = "public abstract class Lib { public void call() { greet(); } %s void greet(); }";
    return running("new Sub().call();")
        .app(sub)
        .library(lib.formatted("protected abstract"))
        .replace(lib.formatted("abstract"));
  }
}

package wholoaded.probe.scan;

import static org.objectweb.asm.Opcodes.V1_8;
import static org.objectweb.asm.Opcodes.V9;
import static wholoaded.probe.scan.Scenario.running;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A member that is there may still be closed to the class that uses it. */
class AccessTest {
  private static final String LIB = "public class Lib { public static void greet() {} }";

  @ParameterizedTest
  @ValueSource(strings = {"private", "", "protected"})
  void methodIsNoLongerPublic(String access) {
    running("Lib.greet();")
        .library(LIB)
        .replace("public class Lib { " + access + " static void greet() {} }")
        .assertFails(IllegalAccessError.class)
        .isMissingMember("lib.Lib", "greet(): void");
  }

  @Test
  void classIsNoLongerPublic() {
    running("Lib.greet();")
        .library(LIB)
        .replace("class Lib { public static void greet() {} }")
        .assertFails(IllegalAccessError.class)
        .has("name", "lib.Lib");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "new Lib();",
        "Object type = Lib.class;",
        "Object array = new Lib[1][1];",
        "boolean is = new Object() instanceof Lib;"
      })
  void classThatIsOnlyNamedIsNoLongerPublic(String use) {
    running(use)
        .library(LIB)
        .replace("class Lib { public Lib() {} }")
        .assertFails(IllegalAccessError.class)
        .has("name", "lib.Lib");
  }

  @ParameterizedTest
  @CsvSource({"private Lib() {} public int size;, <init>(): void", "int size;, size: int"})
  void constructorOrFieldIsNoLongerPublic(String members, String member) {
    running("new Lib().size = 1;")
        .library("public class Lib { public int size; }")
        .replace("public class Lib { " + members + " }")
        .assertFails(IllegalAccessError.class)
        .isMissingMember("lib.Lib", member);
  }

  @Test
  void publicMemberOfAHiddenSuperclassIsOpenThroughItsHeir() {
    running("Lib.greet();")
        .library(LIB)
        .replace("class Base { public static void greet() {} }", "public class Lib extends Base {}")
        .assertWorks();
  }

  @Test
  void protectedIsOpenOnTheCallerAndItsHeirs() {
    callingAProtectedMethod("super.touch(); touch(); new Heir().touch();").assertWorks();
  }

  @Test
  void protectedIsClosedOnASibling() {
    callingAProtectedMethod("new Sibling().touch();")
        .assertFails(IllegalAccessError.class)
        .isMissingMember("app.Sibling", "touch(): void");
  }

  @Test
  void protectedIsClosedOnTheSuperclass() {
    callingAProtectedMethod("new Lib().touch();")
        .assertFails(VerifyError.class)
        .is("incompatible", "app.Sub");
  }

  @Test
  void protectedIsOpenToASubclass() {
    running("Sub.call();")
        .app("class Sub extends Lib { static void call() { Lib.greet(); } }")
        .library(LIB)
        .replace("public class Lib { protected static void greet() {} }")
        .assertWorks();
  }

  @Test
  void onlyTheCallerWithoutAccessIsBlamed() {
    running("Heir.call(); Lib.greet();")
        .app("class Heir extends Lib { static void call() { Lib.greet(); } }")
        .library(LIB)
        .replace("public class Lib { protected static void greet() {} }")
        .assertFails(IllegalAccessError.class)
        .has("user", "app.Main.run");
  }

  @Test
  void packageIsSharedWithinOneLoader() {
    callingFromTheSamePackage().bundled().assertWorks();
  }

  @Test
  void packageIsNotSharedBetweenLoaders() {
    callingFromTheSamePackage()
        .assertFails(IllegalAccessError.class)
        .has("user", "lib.Friend.call");
  }

  @Test
  void protectedNestedClassIsPublicToTheJvm() {
    running("Lib.Inner.greet();")
        .library("public class Lib { public static class Inner { public static void greet() {} } }")
        .replace(
            "public class Lib { protected static class Inner { public static void greet() {} } }")
        .assertWorks();
  }

  @Test
  void nestmatesShareTheirPrivateMembers() {
    running("class Local { private int size; } new Local().size = 1;").assertWorks();
  }

  @Test
  void privateIsClosedToTheRestOfThePackage() {
    callingFromTheSamePackage()
        .bundled()
        .replace("public class Lib { private static void greet() {} }")
        .assertFails(IllegalAccessError.class)
        .has("user", "lib.Friend.call");
  }

  @Test
  void nestedClassThatItsHostNoLongerListsIsNoNestmate() {
    running("Lib.Inner.call();")
        .library(
            """
            public class Lib {
              private static void greet() {}
              public static class Inner { public static void call() { greet(); } }
            }
            """)
        .bundled()
        .replace("public class Lib { private static void greet() {} }")
        .assertFails(IllegalAccessError.class)
        .isMissingMember("lib.Lib", "greet(): void");
  }

  @ParameterizedTest
  @CsvSource({"Lib.count = 1;, count: int", "new Lib().size = 1;, size: int"})
  void writeToAFieldThatBecameFinal(String write, String member) {
    withFinalFields(write)
        .assertFails(IllegalAccessError.class)
        .isMissingMember("lib.Lib", member)
        .mentions("It is final.");
  }

  @Test
  void readOfAFieldThatBecameFinal() {
    withFinalFields("int n = Lib.count + new Lib().size;").assertWorks();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"int n; Own() { set(); } void set() { n = 1; }", "static int n; Own() { n = 1; }"})
  void sinceJava9OnlyItsInitializerWritesAFinalField(String members) {
    withOwnFinalField(members, V9)
        .assertFails(IllegalAccessError.class)
        .isMissingMember("app.Own", "n: int");
  }

  @Test
  void beforeJava9AnyMethodOfItsClassWritesAFinalField() {
    withOwnFinalField("int n; Own() { set(); } void set() { n = 1; }", V1_8).assertWorks();
  }

  @Test
  void initializersWriteFinalFields() {
    withOwnFinalField("int n = 1; static int m = 1;", V9).assertWorks();
  }

  private static Scenario withFinalFields(String use) {
    return running(use)
        .library("public class Lib { public static int count; public int size; }")
        .patch("lib.Lib", Bytecode::withFinalFields);
  }

  private static Scenario withOwnFinalField(String members, int version) {
    return running("new Own();")
        .app("class Own { " + members + " }")
        .patch("app.Own", bytes -> Bytecode.withVersion(Bytecode.withFinalFields(bytes), version));
  }

  private static Scenario callingAProtectedMethod(String call) {
    return running("new Sub().call();")
        .app(
            "class Sub extends Lib { void call() { " + call + " } }",
            "class Heir extends Sub {}",
            "class Sibling extends Lib {}")
        .library("public class Lib { public void touch() {} }")
        .replace("public class Lib { protected void touch() {} }");
  }

  private static Scenario callingFromTheSamePackage() {
    return running("Friend.call();")
        .app("package lib; public class Friend { public static void call() { Lib.greet(); } }")
        .library(LIB)
        .replace("public class Lib { static void greet() {} }");
  }
}

package wholoaded.probe.scan;

import static wholoaded.probe.scan.Scenario.running;
import static wholoaded.probe.scan.reach.Reach.SURE;

import java.lang.reflect.Modifier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A field or method is looked for in the class that is deployed, as the JVM does. */
class MemberLinkingTest {
  private static final String LIB =
      """
      public class Lib {
        public static int count;
        public int size;
        public static void greet() {}
        public String join(String first, int[] rest) { return first; }
      }
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Lib.greet();               | greet(): void
          new Lib().join("", null);  | join(java.lang.String, int[]): java.lang.String
          """)
  void removedMethod(String use, String member) {
    running(use)
        .library(LIB)
        .replace("public class Lib {}")
        .assertFails(NoSuchMethodError.class)
        .isMissingMember("lib.Lib", member)
        .usedBy("app.Main.run", SURE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int n = Lib.count;      | count: int
          Lib.count = 1;          | count: int
          int n = new Lib().size; | size: int
          new Lib().size = 1;     | size: int
          """)
  void removedField(String use, String member) {
    running(use)
        .library(LIB)
        .replace("public class Lib {}")
        .assertFails(NoSuchFieldError.class)
        .isMissingMember("lib.Lib", member);
  }

  @Test
  void changedReturnType() {
    running("Lib.greet();")
        .library(LIB)
        .replace("public class Lib { public static int greet() { return 0; } }")
        .assertFails(NoSuchMethodError.class)
        .isMissingMember("lib.Lib", "greet(): void");
  }

  @Test
  void changedFieldType() {
    running("Lib.count = 1;")
        .library(LIB)
        .replace("public class Lib { public static long count; }")
        .assertFails(NoSuchFieldError.class)
        .isMissingMember("lib.Lib", "count: int");
  }

  @Test
  void constructorIsNotInherited() {
    running("new Lib();")
        .library(LIB)
        .replace("public class Lib { public Lib(int size) {} }")
        .assertFails(NoSuchMethodError.class)
        .isMissingMember("lib.Lib", "<init>(): void");
  }

  @Test
  void removedMethodCalledThroughSuper() {
    running("new Sub().call();")
        .app("class Sub extends Lib { void call() { super.join(null, null); } }")
        .library(LIB)
        .replace("public class Lib {}")
        .assertFails(NoSuchMethodError.class)
        .has("name", "lib.Lib")
        .has("user", "app.Sub.call");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Lib.greet();        | public void greet() {}  | It is not static.
          Lib.count = 1;      | public int count;       | It is not static.
          int n = Lib.count;  | public int count;       | It is not static.
          new Lib().size = 1; | public static int size; | It is static.
          """)
  void staticAddedOrDropped(String use, String declaration, String detail) {
    running(use)
        .library(LIB)
        .replace("public class Lib { " + declaration + " }")
        .assertFails(IncompatibleClassChangeError.class)
        .is("missing-member", "lib.Lib")
        .mentions(detail);
  }

  @Test
  void methodBecameStatic() {
    running("new Lib().greet();")
        .library("public class Lib { public void greet() {} }")
        .replace(LIB)
        .assertFails(IncompatibleClassChangeError.class)
        .mentions("It is static.");
  }

  @Test
  void methodOfAnInterfaceBecameStatic() {
    running("Lib lib = new Lib() {}; lib.greet();")
        .library("public interface Lib { default void greet() {} }")
        .replace("public interface Lib { static void greet() {} }")
        .assertFails(IncompatibleClassChangeError.class)
        .mentions("It is static.");
  }

  @Test
  void classBecameInterface() {
    running("Lib.greet();")
        .library(LIB)
        .replace("public interface Lib { static void greet() {} }")
        .assertFails(IncompatibleClassChangeError.class)
        .mentions("lib.Lib is an interface");
  }

  @Test
  void interfaceBecameClass() {
    running("Lib.greet();")
        .library("public interface Lib { static void greet() {} }")
        .replace(LIB)
        .assertFails(IncompatibleClassChangeError.class)
        .mentions("lib.Lib is a class");
  }

  @Test
  void membersMovedToASuperclass() {
    running("Lib.greet(); Lib.count = new Lib().size; new Lib().join(null, null);")
        .library(LIB)
        .replace(LIB.replace("Lib", "Base"), "public class Lib extends Base {}")
        .assertWorks();
  }

  @Test
  void methodMovedToAnInterfaceOfAnInterface() {
    running("new Lib().greet();")
        .library("public class Lib { public void greet() {} }")
        .replace(
            "public interface Top { default void greet() {} }",
            "public interface Middle extends Top {}",
            "public class Lib implements Middle {}")
        .assertWorks();
  }

  @Test
  void fieldOfAnInterfaceHidesThatOfTheSuperclass() {
    withASizeInTheInterface("int n = new Lib().size;", "public int size;")
        .assertFails(IncompatibleClassChangeError.class)
        .mentions("It is static.");
  }

  @Test
  void fieldOfTheSuperclassIsNotLookedAtIfAnInterfaceHasOne() {
    withASizeInTheInterface("int n = Lib.size;", "public static int size;")
        .replace("public class Base { private int size; }")
        .assertWorks();
  }

  @Test
  void methodOfTheSuperclassHidesThatOfAnInterface() {
    running("new Lib().greet();")
        .library(
            "public class Base {}",
            "public interface Top { default void greet() {} }",
            "public class Lib extends Base implements Top {}")
        .replace("public class Base { public static void greet() {} }")
        .assertFails(IncompatibleClassChangeError.class)
        .mentions("It is static.");
  }

  @ParameterizedTest
  @CsvSource({"static, Lib.greet();", "private, new Lib().greet();"})
  void methodThatAnInterfaceKeepsToItself(String modifier, String use) {
    String before = modifier.equals("static") ? "static" : "";
    running(use)
        .library("public class Lib { public " + before + " void greet() {} }")
        .replace(
            "public interface Top { " + modifier + " void greet() {} }",
            "public class Lib implements Top {}")
        .assertFails(NoSuchMethodError.class)
        .isMissingMember("lib.Lib", "greet(): void");
  }

  @Test
  void interfaceLacksTheProtectedMethodsOfObject() {
    running("Lib.give().clone();")
        .library(
            "public interface Lib { Object clone(); static Lib give() { return () -> null; } }")
        .replace("public interface Lib { static Lib give() { return new Lib() {}; } }")
        .assertFails(NoSuchMethodError.class)
        .isMissingMember("lib.Lib", "clone(): java.lang.Object");
  }

  @Test
  void interfaceHasTheMethodsOfObject() {
    running("Named named = new Named() {}; named.toString();")
        .library("public interface Named { String toString(); }")
        .replace("public interface Named {}")
        .assertWorks();
  }

  @Test
  void inlinedConstantNeedsNoField() {
    running("int n = Lib.LIMIT;")
        .library("public class Lib { public static final int LIMIT = 3; }")
        .replace("public class Lib {}")
        .assertWorks();
  }

  @Test
  void arrayHasItsOwnMethods() {
    running("new Lib[0].clone(); new int[0][0].clone();").library(LIB).assertWorks();
  }

  @Test
  void signaturePolymorphicMethodTakesAnyDescriptor() {
    running(
            """
            var constant = java.lang.invoke.MethodHandles.constant(int.class, 1);
            int one = (int) constant.invokeExact();
            var element = java.lang.invoke.MethodHandles.arrayElementVarHandle(int[].class);
            element.set(new int[1], 0, one);
            """)
        .assertWorks();
  }

  @Test
  void classThatMistakesItsOwnField() {
    running("new Own().size();")
        .app("class Own { int size; int size() { return size; } }")
        .patch("app.Own", bytes -> Bytecode.withFieldFlag(bytes, Modifier.STATIC))
        .assertFails(IncompatibleClassChangeError.class)
        .isMissingMember("app.Own", "size: int");
  }

  private static Scenario withASizeInTheInterface(String use, String inTheSuperclass) {
    return running(use)
        .library(
            "public class Base { " + inTheSuperclass + " }",
            "public interface Sized {}",
            "public class Lib extends Base implements Sized {}")
        .replace("public interface Sized { int size = 1; }");
  }
}

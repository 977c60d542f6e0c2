package wholoaded.probe.scan;

import static wholoaded.probe.scan.Scenario.running;
import static wholoaded.probe.scan.reach.Reach.SURE;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two loaders have a class of one name. It matters only where an instance can cross. */
class SplitTypeTest {
  private static final String LIB =
      """
      public class Token {}
      public class Lib {
        public static Token shared;
        public static void take(Token token) {}
        public static Token give() { return null; }
        public static Object any() { return new Token(); }
        public void handle(Token token) {}
        void internal(Token token) {}
      }
      """;

  @ParameterizedTest
  @ValueSource(strings = {"Lib.take(null);", "Lib.give();", "Object token = Lib.shared;"})
  void inTheDescriptorOfAMember(String use) {
    withTwoTokens("Lib.any(); new Token(); " + use)
        .assertFails(LinkageError.class)
        .is("split-type", "lib.Token")
        .usedBy("app.Main.run", SURE)
        .mentions("the one of application")
        .mentions("lib.Lib gets the one of parent");
  }

  @Test
  void inACastOfAResult() {
    withTwoTokens("Token token = (Token) Lib.any();")
        .assertFails(ClassCastException.class)
        .is("split-type", "lib.Token");
  }

  @Test
  void inAnOverride() {
    withTwoTokens("Lib.any(); new Token(); new Sub();")
        .app("class Sub extends Lib { public void handle(Token token) {} }")
        .assertFails(LinkageError.class)
        .is("split-type", "lib.Token")
        .has("user", "app.Sub");
  }

  @Test
  void inAnImplementation() {
    withTwoTokens("Lib.any(); new Token(); new Impl();")
        .app("class Impl implements Listener { public void handle(Token token) {} }")
        .library("public interface Listener { void handle(Token token); }")
        .assertFails(LinkageError.class)
        .is("split-type", "lib.Token")
        .has("user", "app.Impl");
  }

  @Test
  void methodThatOnlyLooksLikeAnOverride() {
    withTwoTokens("Lib.any(); new Token(); new Sub();")
        .app("class Sub extends Lib { void internal(Token token) {} }")
        .assertWorks();
  }

  @ParameterizedTest
  @ValueSource(strings = {"private", "static"})
  void methodThatCannotOverride(String modifier) {
    withTwoTokens("Lib.any(); new Token(); new Sub();")
        .app("class Sub extends Base { " + modifier + " void handle(Token token) {} }")
        .library("public class Base {}")
        .replace("public class Base { public void handle(Token token) {} }")
        .assertWorks();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Lib.any(); Token token = (Token) own;",
        "Token token = (Token) (own != null ? own : Lib.any());"
      })
  void castOfSomethingElseAfterACall(String cast) {
    withTwoTokens("Object own = new Token(); " + cast).assertWorks();
  }

  @Test
  void parentFirstLeavesOneClass() {
    running("Lib.take((Token) Lib.any());").library(LIB).duplicate("lib.Token").assertWorks();
  }

  private static Scenario withTwoTokens(String statements) {
    return running(statements).library(LIB).duplicate("lib.Token").childFirst();
  }
}

package wholoaded.probe.scan;

import static wholoaded.probe.scan.Scenario.running;
import static wholoaded.probe.scan.reach.Reach.GUARDED;
import static wholoaded.probe.scan.reach.Reach.SURE;

import java.lang.reflect.InaccessibleObjectException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the JDK keeps closed. This JVM opens java.lang and exports sun.net.util, and no more. */
class ModulesTest {
  private static final String EXPORTED = "sun.net.util.IPAddressUtil";
  private static final String CLOSED = "sun.security.x509.X500Name";
  private static final String OPEN_FIELD = "String.class.getDeclaredField(\"value\")";
  private static final String CLOSED_FIELD = "java.util.ArrayList.class.getDeclaredField(\"size\")";

  @Test
  void callIntoAPackageThatIsNotExported() {
    String call = EXPORTED + ".isIPv4LiteralAddress";
    running(call + "(\"CN=x\");")
        .rewrite(call, "new " + CLOSED)
        .assertFails(IllegalAccessError.class)
        .is("inaccessible", CLOSED)
        .mentions("--add-exports=java.base/sun.security.x509=ALL-UNNAMED")
        .has("option", "--add-exports=java.base/sun.security.x509=ALL-UNNAMED")
        .usedBy("app.Main.run", SURE);
  }

  @Test
  void superclassInAPackageThatIsNotExported() {
    running("Object type = Sub.class;")
        .app("class Sub extends " + EXPORTED + " {}")
        .rewrite(EXPORTED, "sun.security.x509.Extension")
        .assertFails(IllegalAccessError.class)
        .is("unloadable", "app.Sub");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        CLOSED_FIELD,
        "java.util.ArrayList.class.getDeclaredMethod(\"grow\")",
        "java.util.Objects.class.getDeclaredConstructor()",
        "Class.forName(\"java.util.HashMap\").getDeclaredField(\"table\")",
        "Class.forName(\"" + CLOSED + "\").getDeclaredMethod(\"isEmpty\")"
      })
  void setAccessibleInAPackageThatIsNotOpened(String member) {
    opening(member)
        .assertFails(InaccessibleObjectException.class)
        .has("kind", "inaccessible")
        .mentions("--add-opens=java.base/")
        .usedBy("app.Main.run", SURE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "java.util.ArrayList.class.getDeclaredMethod(\"size\")",
        EXPORTED + ".class.getDeclaredMethod(\"isIPv4LiteralAddress\", String.class)"
      })
  void setAccessibleOnWhatPlainCodeCouldUse(String member) {
    opening(member).assertWorks();
  }

  @Test
  void protectedStaticMemberIsOpenToASubclass() {
    running("Sub.call();")
        .app(
            """
            abstract class Sub extends java.util.concurrent.ForkJoinTask<Void> {
              static void call() throws Exception {
                java.util.concurrent.ForkJoinTask.class.getDeclaredMethod("pollTask")
                    .setAccessible(true);
              }
            }
            """)
        .assertWorks();
  }

  @ParameterizedTest
  @ValueSource(strings = {"setAccessible(false)", "trySetAccessible()"})
  void callThatCannotBeRefused(String call) {
    running(CLOSED_FIELD + "." + call + ";").assertWorks();
  }

  @Test
  void fieldThatReflectionHidesIsNeverOpened() {
    running(
            """
            try {
              java.lang.reflect.Field.class.getDeclaredField("modifiers").setAccessible(true);
            } catch (NoSuchFieldException e) {}
            """)
        .assertWorks();
  }

  @ParameterizedTest
  @ValueSource(strings = {"RuntimeException", "java.lang.reflect.InaccessibleObjectException"})
  void refusalIsCaught(String caught) {
    running("try { " + OPEN_FIELD + ".setAccessible(true); } catch (" + caught + " e) {}")
        .rewrite(OPEN_FIELD, CLOSED_FIELD)
        .assertSurvives()
        .usedBy("app.Main.run", GUARDED);
  }

  @Test
  void refusalIsNoSecurityException() {
    running("try { " + OPEN_FIELD + ".setAccessible(true); } catch (SecurityException e) {}")
        .rewrite(OPEN_FIELD, CLOSED_FIELD)
        .assertFails(InaccessibleObjectException.class)
        .usedBy("app.Main.run", SURE);
  }

  private static Scenario opening(String member) {
    return running("var member = " + OPEN_FIELD + "; member.setAccessible(true);")
        .rewrite(OPEN_FIELD, member);
  }
}

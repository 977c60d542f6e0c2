package wholoaded.probe.scan;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.JSR;
import static org.objectweb.asm.Opcodes.RET;
import static org.objectweb.asm.Opcodes.V1_4;
import static wholoaded.probe.scan.Scenario.assembled;
import static wholoaded.probe.scan.Scenario.running;
import static wholoaded.probe.scan.reach.Reach.GUARDED;
import static wholoaded.probe.scan.reach.Reach.SURE;
import static wholoaded.probe.scan.reach.Reach.UNUSED;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/** A handler guards only what it catches and gets over. {@code Lib.gone()} is removed. */
class HandlersTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "Throwable",
        "Error",
        "LinkageError",
        "IncompatibleClassChangeError",
        "NoSuchMethodError",
        "RuntimeException | NoSuchMethodError"
      })
  void catchesItsError(String caught) {
    without("try { Lib.gone(); } catch (" + caught + " e) {}")
        .assertSurvives()
        .usedBy("app.Main.run", GUARDED);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"Exception", "NoClassDefFoundError", "NoSuchFieldError", "AssertionError"})
  void catchesSomethingElse(String caught) {
    without("try { Lib.gone(); } catch (" + caught + " e) {}")
        .assertFails(NoSuchMethodError.class)
        .usedBy("app.Main.run", SURE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "try { Lib.gone(); } finally { Thread.yield(); }",
        "try (var in = new java.io.StringReader(\"\")) { Lib.gone(); }",
        "synchronized (Main.class) { Lib.gone(); }",
        "try { Lib.gone(); } catch (Throwable e) { Thread.yield(); throw e; }",
        "try { Lib.gone(); } catch (Error e) { throw e; } catch (Throwable e) {}",
        "try { Thread.yield(); } catch (LinkageError e) {} Lib.gone();",
        "try { Lib.gone(); } catch (LinkageError e) {} Lib.gone();"
      })
  void letsItThrough(String code) {
    without(code).assertFails(NoSuchMethodError.class).usedBy("app.Main.run", SURE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "try { Lib.gone(); } finally { return; }",
        "try (var in = new java.io.StringReader(\"\")) { Lib.gone(); } catch (Throwable e) {}",
        "try { try { Lib.gone(); return; } catch (Error e) { throw e; } } catch (Throwable e) {}",
        "try { Lib.gone(); } catch (Exception e) { throw e; } catch (Throwable e) {}",
        "try { Lib.gone(); } catch (Throwable e) { if (e instanceof Exception) throw e; }",
        "for (int i = 0; i < 2; i++) { try { Lib.gone(); } catch (Throwable e) {} }"
      })
  void getsOverIt(String code) {
    without(code).assertSurvives().usedBy("app.Main.run", GUARDED);
  }

  @Test
  void wrapsWhateverItCatches() {
    without("try { Lib.gone(); } catch (Throwable e) { throw new IllegalStateException(e); }")
        .assertFailsWrappedIn(IllegalStateException.class)
        .usedBy("app.Main.run", SURE);
  }

  @Test
  void wrapsALinkageError() {
    without("try { Lib.gone(); } catch (LinkageError e) { throw new IllegalStateException(e); }")
        .assertFailsWrappedIn(IllegalStateException.class)
        .usedBy("app.Main.run", SURE);
  }

  @Test
  void callerCatchesItsError() {
    calledWithin("LinkageError").assertSurvives().usedAtMost(UNUSED);
  }

  @Test
  void callerCatchesSomethingElse() {
    calledWithin("NoClassDefFoundError")
        .assertFails(NoSuchMethodError.class)
        .usedBy("app.Own.call", SURE);
  }

  @Test
  void lookupByNameGuardsWhatFollowsIt() {
    running("try { Class.forName(\"lib.Lib\"); Lib.gone(); } catch (ClassNotFoundException e) {}")
        .library("public class Lib { public static void gone() {} }")
        .remove("lib.Lib")
        .assertSurvives()
        .usedBy("app.Main.run", GUARDED);
  }

  @Test
  void lookupOfAnotherPackageGuardsNothing() {
    running(
            "try { Class.forName(\"java.util.List\"); Lib.gone(); }"
                + " catch (ClassNotFoundException e) {}")
        .library("public class Lib { public static void gone() {} }")
        .remove("lib.Lib")
        .assertFails(NoClassDefFoundError.class)
        .usedBy("app.Main.run", SURE);
  }

  @Test
  void finallyOfAnOldCompiler() {
    withoutTheMethod(assembled(Bytecode.main(V1_4, HandlersTest::callWithASubroutine)))
        .assertFails(NoSuchMethodError.class)
        .usedBy("app.Main.run", SURE);
  }

  private static void callWithASubroutine(MethodVisitor run) {
    Label start = new Label();
    Label handler = new Label();
    Label subroutine = new Label();
    Label after = new Label();
    run.visitTryCatchBlock(start, handler, handler, null);
    run.visitLabel(start);
    run.visitMethodInsn(INVOKESTATIC, "lib/Lib", "gone", "()V", false);
    run.visitJumpInsn(JSR, subroutine);
    run.visitJumpInsn(GOTO, after);
    run.visitLabel(handler);
    run.visitVarInsn(ASTORE, 0);
    run.visitJumpInsn(JSR, subroutine);
    run.visitVarInsn(ALOAD, 0);
    run.visitInsn(ATHROW);
    run.visitLabel(subroutine);
    run.visitVarInsn(ASTORE, 1);
    run.visitVarInsn(RET, 1);
    run.visitLabel(after);
  }

  private static Scenario calledWithin(String caught) {
    return without("try { Own.call(); } catch (" + caught + " e) {}")
        .app("class Own { static void call() { Lib.gone(); } }");
  }

  private static Scenario without(String code) {
    return withoutTheMethod(running(code));
  }

  private static Scenario withoutTheMethod(Scenario scenario) {
    return scenario
        .library("public class Lib { public static void gone() {} }")
        .replace("public class Lib {}");
  }
}

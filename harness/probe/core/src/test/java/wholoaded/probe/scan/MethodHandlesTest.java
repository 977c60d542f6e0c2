package wholoaded.probe.scan;

import static org.objectweb.asm.Opcodes.H_GETFIELD;
import static org.objectweb.asm.Opcodes.H_GETSTATIC;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.H_PUTFIELD;
import static org.objectweb.asm.Opcodes.H_PUTSTATIC;
import static org.objectweb.asm.Opcodes.V17;
import static wholoaded.probe.scan.Scenario.assembled;
import static wholoaded.probe.scan.Scenario.running;
import static wholoaded.probe.scan.reach.Reach.NEEDED;
import static wholoaded.probe.scan.reach.Reach.SURE;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;

/** Method references, and the constants that they are made of (JVMS 5.4.3.5 and 5.4.3.6). */
class MethodHandlesTest {
  private static final String LOOKUP = "Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;";
  private static final String LIB =
      """
      import java.lang.invoke.*;
      public class Gone {}
      public class Lib {
        public static int count;
        public int size;
        public static void greet() {}
        public static Gone give() { return null; }
        public void touch() {}
        public static Object constant(MethodHandles.Lookup lookup, String name, Class<?> type) {
          return name;
        }
        public static CallSite site(MethodHandles.Lookup lookup, String name, MethodType type) {
          return new ConstantCallSite(MethodHandles.empty(type));
        }
      }
      """;

  @ParameterizedTest
  @CsvSource({
    "Lib::greet, greet(): void",
    "new Lib(1)::touch, touch(): void",
    "Lib::new, <init>(): void"
  })
  void referenceToARemovedMethod(String reference, String member) {
    running("Runnable task = " + reference + ";")
        .library(LIB.replace("public int size;", "public Lib() {} public Lib(int size) {}"))
        .replace("public class Lib { public Lib(int size) {} }")
        .assertFails(NoSuchMethodError.class)
        .isMissingMember("lib.Lib", member)
        .usedAtLeast(NEEDED);
  }

  @ParameterizedTest
  @CsvSource({
    "static, java.lang.IllegalAccessError",
    "public, java.lang.IncompatibleClassChangeError"
  })
  void referenceToAMethodThatChanged(String modifier, Class<? extends Throwable> error) {
    running("Runnable task = Lib::greet;")
        .library(LIB)
        .replace("public class Lib { " + modifier + " void greet() {} }")
        .assertFails(error)
        .isMissingMember("lib.Lib", "greet(): void");
  }

  @Test
  void referenceToTheConstructorOfAClassThatBecameAbstract() {
    running("Runnable task = Lib::new; task.run();")
        .library(LIB)
        .replace("public abstract class Lib {}")
        .assertFails(InstantiationError.class)
        .is("incompatible", "lib.Lib");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Runnable task = Lib::give;",
        "Gone gone = (Gone) java.lang.invoke.MethodHandles.zero(Object.class).invoke();"
      })
  void handleNeedsTheClassesInItsDescriptor(String use) {
    running(use)
        .library(LIB)
        .remove("lib.Gone")
        .assertFails(NoClassDefFoundError.class)
        .is("missing-class", "lib.Gone");
  }

  @Test
  void plainCallDoesNot() {
    running("Lib.give();").library(LIB).remove("lib.Gone").assertWorks();
  }

  @Test
  void methodTypeNeedsItsClasses() {
    loading(Type.getMethodType("(Llib/Gone;)V"))
        .remove("lib.Gone")
        .assertFails(NoClassDefFoundError.class)
        .is("missing-class", "lib.Gone");
  }

  @ParameterizedTest
  @CsvSource({
    H_GETFIELD + ", size",
    H_PUTFIELD + ", size",
    H_GETSTATIC + ", count",
    H_PUTSTATIC + ", count"
  })
  void handleOfARemovedField(int tag, String field) {
    loading(new Handle(tag, "lib/Lib", field, "I", false))
        .replace("public class Lib {}")
        .assertFails(NoSuchFieldError.class)
        .isMissingMember("lib.Lib", field + ": int");
  }

  @Test
  void handleThatWritesAFinalField() {
    loading(new Handle(H_PUTFIELD, "lib/Lib", "size", "I", false))
        .patch("lib.Lib", Bytecode::withFinalFields)
        .assertFails(IllegalAccessError.class)
        .isMissingMember("lib.Lib", "size: int");
  }

  @Test
  void bootstrapMethodOfACallSiteIsGone() {
    Handle site =
        method("site", "(" + LOOKUP + "Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;");
    assembled(Bytecode.main(V17, run -> run.visitInvokeDynamicInsn("call", "()V", site)))
        .library(LIB)
        .replace("public class Lib {}")
        .assertFails(NoSuchMethodError.class)
        .is("missing-member", "lib.Lib")
        .usedBy("app.Main.run", SURE);
  }

  @Test
  void bootstrapMethodOfAConstantIsGone() {
    Handle constant = method("constant", "(" + LOOKUP + "Ljava/lang/Class;)Ljava/lang/Object;");
    loading(new ConstantDynamic("text", "Ljava/lang/String;", constant))
        .replace("public class Lib {}")
        .assertFails(NoSuchMethodError.class)
        .is("missing-member", "lib.Lib");
  }

  @Test
  void typeOfAConstantIsGone() {
    loading(new ConstantDynamic("none", "Llib/Gone;", ofTheJdk("nullConstant", "")))
        .remove("lib.Gone")
        .assertFails(NoClassDefFoundError.class)
        .is("missing-class", "lib.Gone");
  }

  @Test
  void argumentOfAConstantIsGone() {
    Handle invoke = ofTheJdk("invoke", "Ljava/lang/invoke/MethodHandle;[Ljava/lang/Object;");
    loading(new ConstantDynamic("made", "Ljava/lang/Object;", invoke, method("greet", "()V")))
        .replace("public class Lib {}")
        .assertFails(NoSuchMethodError.class)
        .isMissingMember("lib.Lib", "greet(): void");
  }

  private static Scenario loading(Object constant) {
    return assembled(Bytecode.main(V17, run -> run.visitLdcInsn(constant))).library(LIB);
  }

  private static Handle method(String name, String descriptor) {
    return new Handle(H_INVOKESTATIC, "lib/Lib", name, descriptor, false);
  }

  private static Handle ofTheJdk(String name, String parameters) {
    String descriptor = "(" + LOOKUP + "Ljava/lang/Class;" + parameters + ")Ljava/lang/Object;";
    return new Handle(
        H_INVOKESTATIC, "java/lang/invoke/ConstantBootstraps", name, descriptor, false);
  }
}

package wholoaded.probe.scan.link;

import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.List;
import wholoaded.probe.files.Jdk;
import wholoaded.probe.scan.index.ClassFile;
import wholoaded.probe.scan.index.Descriptors;
import wholoaded.probe.scan.index.Reference;
import wholoaded.probe.scan.index.Reference.Kind;

/**
 * Checks a reference against the classes that really won, as the JVM would on first use (JVMS
 * 5.4.3, and the linking exceptions of 6.5). What it finds goes to the {@link Links}.
 */
public final class Linker {
  private final View view;
  private final Access access;
  private final Constraints constraints;
  private final Selection selection;
  private final Rivals rivals;

  public Linker(View view, Rivals rivals) {
    this.view = view;
    this.rivals = rivals;
    access = new Access(view);
    constraints = new Constraints(view);
    selection = new Selection(view);
  }

  public void check(Reference reference) throws Exception {
    if (reference.kind == Kind.MENTION) {
      return;
    }
    JavaType owner = view.type(reference.owner);
    if (owner == null) {
      checkAbsent(reference, (Throwable) view.ask(reference.owner));
      return;
    }
    switch (reference.kind) {
      case FOR_NAME:
      case SERVICE:
      case FIRST_SERVICE:
        return;
      case FIND_MEMBER:
        checkFound(reference, owner);
        return;
      case LAMBDA:
        checkLambda(reference, owner);
        return;
      case SET_ACCESSIBLE:
        access.checkOpen(reference, owner);
        return;
      case USED_AS:
        checkImplements(reference, owner);
        return;
      case LATE_WRITE:
        access.checkLateWrite(reference, view.declarer(owner, reference.member));
        return;
      default:
        break;
    }
    access.checkClass(reference, owner);
    if (reference.kind == Kind.NEW && owner.isAbstract()) {
      String now = owner.isInterface() ? "It is an interface." : "It is abstract.";
      view.links.add(
          reference, new Fault(Fault.INCOMPATIBLE, reference.owner, InstantiationError.class, now));
    }
    if (reference.isMember() && !isSignaturePolymorphic(reference)) {
      checkMember(reference, owner);
    }
  }

  private void checkAbsent(Reference reference, Throwable thrown) {
    if (Fault.whyNotShared(thrown) != null || reference.kind == Kind.LATE_WRITE) {
      return; // The package has the fault, or the write itself.
    }
    if (reference.kind == Kind.FOR_NAME) {
      view.links.add(reference, Fault.ofName(reference.owner, thrown));
    } else if (!reference.isLookup()
        && reference.kind != Kind.SET_ACCESSIBLE
        && reference.kind != Kind.FIND_MEMBER) {
      view.links.add(reference, Fault.ofClass(reference.owner, thrown));
    }
  }

  /** These take any descriptor. */
  private boolean isSignaturePolymorphic(Reference reference) throws Exception {
    if (!reference.owner.equals("java.lang.invoke.MethodHandle")
        && !reference.owner.equals("java.lang.invoke.VarHandle")) {
      return false;
    }
    String start = reference.member.replaceFirst("\\(.*", "([Ljava/lang/Object;)");
    ClassFile file = view.file(view.type(reference.owner));
    return file.members.names().stream()
        .anyMatch(each -> each.startsWith(start) && Modifier.isNative(file.accessOf(each)));
  }

  private void checkMember(Reference reference, JavaType owner) throws Exception {
    if (owner.isInterface() && reference.member.startsWith("<init>")) {
      return; // The new that comes before it fails.
    }
    if (isOfTheWrongSort(reference, owner)) {
      String now = owner.isInterface() ? "an interface, not a class" : "a class, not an interface";
      refuse(reference, IncompatibleClassChangeError.class, reference.owner + " is " + now + ".");
      return;
    }
    JavaType declarer = view.declarer(owner, reference.member);
    if (declarer == null) {
      refuse(reference, reference.isField() ? NoSuchFieldError.class : NoSuchMethodError.class, "");
      return;
    }
    ClassFile file = view.file(declarer);
    if (file == null) {
      return; // A generated class may have anything.
    }
    int flags = file.accessOf(reference.member);
    if (Modifier.isStatic(flags) != reference.isStatic()) {
      String is = reference.isStatic() ? "It is not static." : "It is static.";
      refuse(reference, IncompatibleClassChangeError.class, is);
      return;
    }
    if (reference.kind == Kind.SPECIAL && !Modifier.isPrivate(flags)) {
      Fault fault = selection.ofSuperCall(owner, reference.member);
      if (fault != null) {
        view.links.add(reference, fault);
      }
    }
    if (isWithdrawn(reference, file, flags)) {
      String detail = "This JDK still has the method, but it does nothing except throw.";
      view.links.add(
          reference,
          new Fault(Fault.WITHDRAWN, declarer.name, UnsupportedOperationException.class, detail)
              .about(reference.member));
    }
    access.checkMember(reference, owner, declarer, flags);
    rivals.check(reference);
    if (view.isBeyondUnit(declarer)) {
      List<String> types = Descriptors.classesOfMember(reference.member);
      constraints
          .splits(declarer, types, LinkageError.class)
          .forEach(each -> view.links.add(reference, each));
      if (reference.castTo != null) {
        List<String> cast = Collections.singletonList(reference.castTo);
        constraints
            .splits(declarer, cast, ClassCastException.class)
            .forEach(each -> view.links.add(reference, each));
      }
    }
  }

  /** Java 8 overlooks it in a call that is not virtual. */
  private static boolean isOfTheWrongSort(Reference reference, JavaType owner) {
    return !reference.isField()
        && reference.onInterface != owner.isInterface()
        && (Jdk.RELEASE > 8 || reference.kind == Kind.VIRTUAL);
  }

  /** In an interface or an abstract class, it may be no more than a default to be replaced. */
  private static boolean isWithdrawn(Reference reference, ClassFile file, int flags) {
    boolean isFixed =
        reference.kind != Kind.VIRTUAL
            || Modifier.isFinal(flags)
            || !Modifier.isAbstract(file.access);
    return file.withdrawn.contains(reference.member)
        && isFixed
        && (file.source.startsWith("jrt:") || file.name.startsWith("java."));
  }

  private void checkFound(Reference reference, JavaType type) throws Exception {
    if (!view.hasMemberNamed(type, reference.member)) {
      boolean isMethod = reference.member.endsWith("(");
      Class<?> error = isMethod ? NoSuchMethodException.class : NoSuchFieldException.class;
      String name = reference.member.substring(0, reference.member.length() - 1);
      view.links.add(reference, new Fault(Fault.MISSING_MEMBER, type.name, error, "").about(name));
    }
  }

  private void checkLambda(Reference reference, JavaType type) throws Exception {
    ClassFile file = view.file(type);
    if (!type.isInterface()) {
      String detail = "It is a class, which no lambda can implement.";
      view.links.add(
          reference, new Fault(Fault.INCOMPATIBLE, type.name, BootstrapMethodError.class, detail));
    } else if (file != null && file.isSealed) {
      String detail = "It is sealed, so no lambda can implement it.";
      view.links.add(
          reference, new Fault(Fault.INCOMPATIBLE, type.name, InternalError.class, detail));
    }
  }

  /** The verifier lets any object pass for an interface, so only the call shows that it is none. */
  private void checkImplements(Reference reference, JavaType type) {
    JavaType expected = view.type(reference.castTo);
    if (expected != null && expected.isInterface() && !expected.isAssignableFrom(type)) {
      String detail = "It does not implement " + expected.name + ".";
      view.links.add(
          reference,
          new Fault(Fault.INCOMPATIBLE, type.name, IncompatibleClassChangeError.class, detail));
    }
  }

  private void refuse(Reference reference, Class<?> error, String detail) {
    view.links.add(reference, Fault.ofMember(reference, error, detail));
  }
}

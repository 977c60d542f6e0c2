package wholoaded.probe.scan;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import wholoaded.probe.files.Modules;
import wholoaded.probe.inspect.Thrown;
import wholoaded.probe.scan.Reference.Kind;

/** Who may use a class or a member (JVMS 5.4.4). That depends on the caller. */
final class Access {
  private static final String REFUSED = "It is not accessible from there.";

  private final View view;

  Access(View view) {
    this.view = view;
  }

  void checkClass(Reference reference, JavaType type) throws Exception {
    ClassFile file = view.file(type);
    if (file != null && !Modifier.isPublic(file.access)) {
      Fault fault =
          reference.isMember()
              ? Fault.ofMember(reference, IllegalAccessError.class, REFUSED)
              : new Fault(Fault.INACCESSIBLE, type.name, IllegalAccessError.class, REFUSED);
      // The constructor's own reference tells of a class that is made.
      if (reference.kind != Kind.NEW) {
        reference.add((caller, code) -> areNeighbours(caller, type) ? null : fault);
      }
    } else if (!type.isExported) {
      String detail = closed(type, "exported", "--add-exports");
      Fault fault = new Fault(Fault.INACCESSIBLE, type.name, IllegalAccessError.class, detail);
      reference.add(
          (caller, code) -> Modules.exportsTo(type.specimen, caller.specimen) ? null : fault);
    }
  }

  void checkMember(Reference reference, JavaType owner, JavaType declarer, int flags) {
    if (!Modifier.isPublic(flags)) {
      reference.add(
          (caller, code) ->
              mayUse(code, caller, reference, owner, declarer, flags)
                  ? null
                  : Fault.ofMember(reference, IllegalAccessError.class, REFUSED));
    }
    boolean writes = reference.kind == Kind.PUT_FIELD || reference.kind == Kind.PUT_STATIC;
    if (writes && Modifier.isFinal(flags)) {
      reference.add(
          (caller, code) ->
              caller == declarer && maySetFinal(code, reference)
                  ? null
                  : Fault.ofMember(reference, IllegalAccessError.class, "It is final."));
    }
  }

  /** In a class file from before Java 9, any of the class's methods may. */
  private static boolean maySetFinal(Code code, Reference field) {
    String initializer = field.isStatic() ? "<clinit>(" : "<init>(";
    return code.owner.version < Opcodes.V9 || code.member.startsWith(initializer);
  }

  /** {@code setAccessible} needs the package opened, unless plain code could use the member. */
  void checkOpen(Reference reference, JavaType type) throws Exception {
    ClassFile file = view.file(type);
    if (file == null || !Modules.isInNamedModule(type.specimen)) {
      return;
    }
    List<Integer> overloads = new ArrayList<>();
    file.members.forEach(
        (member, flags) -> {
          if (member.startsWith(reference.member)) {
            overloads.add(flags);
          }
        });
    String name = reference.member.substring(0, reference.member.length() - 1);
    if (overloads.isEmpty() || reference.member.endsWith(":") && isHidden(type, name)) {
      return; // The look-up fails first, and code that tries it expects that.
    }
    String detail = "setAccessible on " + name + ": " + closed(type, "opened", "--add-opens");
    Fault fault = new Fault(Fault.INACCESSIBLE, type.name, Failures.INACCESSIBLE_OBJECT, detail);
    reference.add(
        (caller, code) -> {
          boolean isUsable =
              Modifier.isPublic(file.access)
                  && Modules.exportsTo(type.specimen, caller.specimen)
                  && overloads.stream().anyMatch(flags -> needsNoOpening(flags, type, caller));
          return isUsable || Modules.opensTo(type.specimen, caller.specimen) ? null : fault;
        });
  }

  /** The JDK keeps some of its fields from reflection, such as {@code Field.modifiers}. */
  private static boolean isHidden(JavaType type, String field) {
    return Thrown.attempt(() -> type.specimen.getDeclaredField(field))
        instanceof NoSuchFieldException;
  }

  private static boolean needsNoOpening(int flags, JavaType type, JavaType caller) {
    return Modifier.isPublic(flags)
        || Modifier.isProtected(flags) && Modifier.isStatic(flags) && type.isAssignableFrom(caller);
  }

  private boolean mayUse(
      Code code, JavaType caller, Reference reference, JavaType owner, JavaType declarer, int flags)
      throws Exception {
    if (caller == declarer) {
      return true;
    }
    if (Modifier.isPrivate(flags)) {
      return areNeighbours(caller, declarer)
          && nestOf(code.owner).equals(nestOf(view.file(declarer)));
    }
    if (areNeighbours(caller, declarer)) {
      return true;
    }
    boolean isRelated =
        reference.isStatic() || owner.isAssignableFrom(caller) || caller.isAssignableFrom(owner);
    return Modifier.isProtected(flags) && declarer.isAssignableFrom(caller) && isRelated;
  }

  /** A class that its host does not list, as when they are of two versions, is in its own nest. */
  private String nestOf(ClassFile file) {
    ClassFile host = view.own.get(file.nestHost);
    return host != null && host.nestMembers.contains(file.name) ? host.name : file.name;
  }

  private static String closed(JavaType type, String how, String option) {
    String where = Modules.nameOf(type.specimen) + "/" + Descriptors.packageOf(type.name);
    return where
        + " is not "
        + how
        + ". Start the JVM with "
        + option
        + "="
        + where
        + "=ALL-UNNAMED.";
  }

  /** Whether a subclass in any package inherits a member with these flags. */
  static boolean isOpenToHeirs(int flags) {
    return Modifier.isPublic(flags) || Modifier.isProtected(flags);
  }

  /** Whether they are in one run-time package. */
  static boolean areNeighbours(JavaType one, JavaType other) {
    int end = one.name.lastIndexOf('.');
    return one.loader == other.loader
        && end == other.name.lastIndexOf('.')
        && one.name.regionMatches(0, other.name, 0, end);
  }
}

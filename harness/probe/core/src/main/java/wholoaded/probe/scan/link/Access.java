package wholoaded.probe.scan.link;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import wholoaded.probe.files.Modules;
import wholoaded.probe.inspect.Thrown;
import wholoaded.probe.scan.index.ClassFile;
import wholoaded.probe.scan.index.Descriptors;
import wholoaded.probe.scan.index.Failures;
import wholoaded.probe.scan.index.Reference;
import wholoaded.probe.scan.index.Reference.Kind;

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
      // The constructor's own reference tells of a class that is made.
      if (reference.kind != Kind.NEW) {
        view.links.add(
            reference, caller -> areNeighbours(caller, type) ? null : refusal(reference));
      }
    } else if (!type.isExported) {
      Fault fault =
          closed(type, IllegalAccessError.class.getName(), "", "exported", "--add-exports");
      view.links.add(
          reference, caller -> Modules.exportsTo(type.specimen, caller.specimen) ? null : fault);
    }
  }

  private static Fault refusal(Reference reference) {
    return reference.isMember()
        ? Fault.ofMember(reference, IllegalAccessError.class, REFUSED)
        : new Fault(Fault.INACCESSIBLE, reference.owner, IllegalAccessError.class, REFUSED);
  }

  void checkMember(Reference reference, JavaType owner, JavaType declarer, int flags) {
    if (!Modifier.isPublic(flags)) {
      view.links.add(
          reference,
          caller -> mayUse(caller, reference, owner, declarer, flags) ? null : refusal(reference));
    }
    boolean writes = reference.kind == Kind.PUT_FIELD || reference.kind == Kind.PUT_STATIC;
    if (writes && Modifier.isFinal(flags)) {
      view.links.add(reference, caller -> caller == declarer ? null : notWritable(reference));
    }
  }

  /** Not even its own class may write a final field there. */
  void checkLateWrite(Reference reference, JavaType declarer) {
    view.links.add(reference, caller -> caller == declarer ? notWritable(reference) : null);
  }

  private static Fault notWritable(Reference field) {
    return Fault.ofMember(field, IllegalAccessError.class, "It is final.");
  }

  /** {@code setAccessible} needs the package opened, unless plain code could use the member. */
  void checkOpen(Reference reference, JavaType type) throws Exception {
    ClassFile file = view.file(type);
    if (file == null || !Modules.isInNamedModule(type.specimen)) {
      return;
    }
    List<Integer> overloads = new ArrayList<>();
    for (String member : file.members.names()) {
      if (member.startsWith(reference.member)) {
        overloads.add(file.accessOf(member));
      }
    }
    String name = reference.member.substring(0, reference.member.length() - 1);
    if (overloads.isEmpty() || reference.member.endsWith(":") && isHidden(type, name)) {
      return; // The look-up fails first, and code that tries it expects that.
    }
    String use = "setAccessible on " + name + ": ";
    Fault fault = closed(type, Failures.INACCESSIBLE_OBJECT, use, "opened", "--add-opens");
    view.links.add(
        reference,
        caller -> {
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
      JavaType caller, Reference reference, JavaType owner, JavaType declarer, int flags)
      throws Exception {
    if (caller == declarer) {
      return true;
    }
    if (Modifier.isPrivate(flags)) {
      return areNeighbours(caller, declarer)
          && nestOf(view.file(caller)).equals(nestOf(view.file(declarer)));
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

  private static Fault closed(JavaType type, String error, String use, String how, String flag) {
    String where = Modules.nameOf(type.specimen) + "/" + Descriptors.packageOf(type.name);
    String option = flag + "=" + where + "=ALL-UNNAMED";
    String detail = use + where + " is not " + how + ". Start the JVM with " + option + ".";
    return new Fault(Fault.INACCESSIBLE, type.name, error, detail).liftedBy(option);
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

package wholoaded.probe.scan;

import java.lang.reflect.Modifier;
import java.util.Map;
import wholoaded.probe.files.Modules;
import wholoaded.probe.scan.Reference.Kind;

/** Who may use a class or a member (JVMS 5.4.4). That depends on the caller. */
final class Access {
  private static final String REFUSED = "It is not accessible from there.";

  private final View view;

  Access(View view) {
    this.view = view;
  }

  void checkClass(Reference reference, Class<?> type) throws Exception {
    ClassFile file = view.file(type);
    if (file != null && !Modifier.isPublic(file.access)) {
      Fault fault =
          reference.isMember()
              ? Fault.ofMember(reference, IllegalAccessError.class, REFUSED)
              : new Fault(Fault.INACCESSIBLE, type.getName(), IllegalAccessError.class, REFUSED);
      // The constructor's own reference tells of a class that is made.
      if (reference.kind != Kind.NEW) {
        reference.add((caller, code) -> areNeighbours(caller, type) ? null : fault);
      }
    } else if (!Modules.exportsToAll(type)) {
      String detail = closed(type, "exported", "--add-exports");
      Fault fault = new Fault(Fault.INACCESSIBLE, type.getName(), IllegalAccessError.class, detail);
      reference.add((caller, code) -> Modules.exportsTo(type, caller) ? null : fault);
    }
  }

  void checkMember(Reference reference, Class<?> owner, Class<?> declarer, int flags) {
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
              caller == declarer
                  ? null
                  : Fault.ofMember(reference, IllegalAccessError.class, "It is final."));
    }
  }

  /** {@code setAccessible} needs the package opened, unless plain code could use the member. */
  void checkOpen(Reference reference, Class<?> type) throws Exception {
    ClassFile file = view.file(type);
    if (file == null || !Modules.isInNamedModule(type)) {
      return;
    }
    boolean exists = false;
    boolean isPublic = false;
    for (Map.Entry<String, Integer> each : file.members.entrySet()) {
      if (each.getKey().startsWith(reference.member)) {
        exists = true;
        isPublic |= Modifier.isPublic(each.getValue()) && Modifier.isPublic(file.access);
      }
    }
    if (!exists || isPublic && Modules.exportsToAll(type)) {
      return;
    }
    String name = reference.member.substring(0, reference.member.length() - 1);
    String detail = "setAccessible on " + name + ": " + closed(type, "opened", "--add-opens");
    Fault fault =
        new Fault(Fault.INACCESSIBLE, type.getName(), Failures.INACCESSIBLE_OBJECT, detail);
    reference.add((caller, code) -> Modules.opensTo(type, caller) ? null : fault);
  }

  private boolean mayUse(
      Code code, Class<?> caller, Reference reference, Class<?> owner, Class<?> declarer, int flags)
      throws Exception {
    if (caller == declarer) {
      return true;
    }
    if (Modifier.isPrivate(flags)) {
      return areNeighbours(caller, declarer)
          && code.owner.nestHost.equals(view.file(declarer).nestHost);
    }
    if (areNeighbours(caller, declarer)) {
      return true;
    }
    boolean isRelated =
        reference.isStatic() || owner.isAssignableFrom(caller) || caller.isAssignableFrom(owner);
    return Modifier.isProtected(flags) && declarer.isAssignableFrom(caller) && isRelated;
  }

  private static String closed(Class<?> type, String how, String option) {
    String where = Modules.nameOf(type) + "/" + Descriptors.packageOf(type.getName());
    return where
        + " is not "
        + how
        + ". Start the JVM with "
        + option
        + "="
        + where
        + "=ALL-UNNAMED.";
  }

  /** Whether they are in one run-time package. */
  private static boolean areNeighbours(Class<?> one, Class<?> other) {
    int end = one.getName().lastIndexOf('.');
    return one.getClassLoader() == other.getClassLoader()
        && end == other.getName().lastIndexOf('.')
        && one.getName().regionMatches(0, other.getName(), 0, end);
  }
}

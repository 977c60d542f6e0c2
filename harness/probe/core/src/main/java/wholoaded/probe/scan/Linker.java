package wholoaded.probe.scan;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Checks a reference against the classes that really won, as the JVM would on first use. */
final class Linker {
  private final View view;

  Linker(View view) {
    this.view = view;
  }

  List<Fault> check(Reference reference) throws Exception {
    Class<?> owner = view.type(reference.owner);
    if (owner == null) {
      return Collections.singletonList(
          Fault.ofClass(reference.owner, (Throwable) view.ask(reference.owner)));
    }
    // MethodHandle and VarHandle take any descriptor.
    if (reference.member == null
        || reference.owner.equals("java.lang.invoke.MethodHandle")
        || reference.owner.equals("java.lang.invoke.VarHandle")) {
      return Collections.emptyList();
    }
    if (!reference.isField() && reference.onInterface != owner.isInterface()) {
      String now = owner.isInterface() ? "an interface, not a class" : "a class, not an interface";
      return missing(
          reference, IncompatibleClassChangeError.class, reference.owner + " is " + now + ".");
    }
    Class<?> declarer = view.declarer(owner, reference.member);
    ClassFile file = declarer == null ? null : view.file(declarer);
    if (declarer == null) {
      return missing(
          reference, reference.isField() ? NoSuchFieldError.class : NoSuchMethodError.class, "");
    }
    if (file != null
        && Modifier.isStatic(file.members.get(reference.member)) != reference.isStatic()) {
      return missing(
          reference,
          IncompatibleClassChangeError.class,
          reference.isStatic() ? "It is not static." : "It is static.");
    }
    restrict(
        reference,
        owner,
        declarer,
        file == null ? Modifier.PUBLIC : file.members.get(reference.member));
    if (!isAcrossBoundary(declarer)) {
      return Collections.emptyList();
    }
    List<Fault> faults =
        splits(declarer, Descriptors.classesOfMember(reference.member), LinkageError.class);
    if (reference.castTo != null) {
      faults.addAll(
          splits(declarer, Collections.singletonList(reference.castTo), ClassCastException.class));
    }
    return faults;
  }

  /**
   * What a checked reference throws in this class's code. The class is null if it does not load.
   */
  static List<Fault> faultsIn(Class<?> caller, Reference reference) {
    return caller == null || reference.isOpenTo.test(caller)
        ? reference.faults
        : missing(reference, IllegalAccessError.class, "It is not accessible from there.");
  }

  /** A private member is taken for package-private, which spares reading nests. */
  private void restrict(Reference reference, Class<?> owner, Class<?> declarer, int access)
      throws Exception {
    ClassFile file = view.file(owner);
    boolean visible = file == null || file.isPublic;
    if (!visible || !Modifier.isPublic(access)) {
      reference.isOpenTo =
          caller ->
              (visible || areNeighbours(caller, owner))
                  && (Modifier.isPublic(access)
                      || areNeighbours(caller, declarer)
                      || Modifier.isProtected(access) && declarer.isAssignableFrom(caller));
    }
  }

  private static boolean areNeighbours(Class<?> one, Class<?> other) {
    int end = one.getName().lastIndexOf('.');
    return one.getClassLoader() == other.getClassLoader()
        && end == other.getName().lastIndexOf('.')
        && one.getName().regionMatches(0, other.getName(), 0, end);
  }

  /** A method that overrides another loader's must mean the same classes by its descriptor. */
  List<Fault> checkOverrides(Class<?> type, ClassFile file) throws Exception {
    List<Fault> faults = new ArrayList<>();
    for (Class<?> ancestor : view.loaded.lineage(type)) {
      ClassFile inherited = isAcrossBoundary(ancestor) ? view.file(ancestor) : null;
      for (String member :
          inherited == null ? Collections.<String>emptySet() : file.methods.keySet()) {
        Integer access = inherited.members.get(member);
        boolean open =
            access != null && (Modifier.isPublic(access) || Modifier.isProtected(access));
        if (open && !Modifier.isStatic(access) && !member.startsWith("<")) {
          faults.addAll(splits(ancestor, Descriptors.classesOfMember(member), LinkageError.class));
        }
      }
    }
    return faults;
  }

  private static List<Fault> missing(Reference reference, Class<?> error, String detail) {
    return Collections.singletonList(
        new Fault("missing-member", reference.owner, reference.member, error.getName())
            .detail(detail));
  }

  private List<Fault> splits(Class<?> other, List<String> names, Class<?> error) throws Exception {
    List<Fault> faults = new ArrayList<>(0);
    for (String name : names) {
      Class<?> ours = name.startsWith("java.") ? null : view.type(name);
      Class<?> theirs = ours == null ? null : view.loaded.seenBy(other, name);
      if (theirs != null && theirs != ours) {
        String detail =
            "it gets " + whose(ours) + ", but " + other.getName() + " gets " + whose(theirs);
        faults.add(
            new Fault(
                    "split-type", name, error == LinkageError.class ? "" : "cast", error.getName())
                .detail(detail));
      }
    }
    return faults;
  }

  private boolean isAcrossBoundary(Class<?> other) {
    return !other.getName().startsWith("java.") && view.ownFile(other) == null;
  }

  private String whose(Class<?> type) throws Exception {
    LoadedClasses.Definition definition = view.loaded.definition(type);
    return "the one of " + definition.loader + " (" + definition.source + ")";
  }
}

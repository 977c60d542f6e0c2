package wholoaded.probe.scan.link;

import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import wholoaded.probe.scan.index.ClassFile;

/** The methods that link, and then fail when the JVM selects one for an object (JVMS 5.4.6). */
public final class Selection {
  private final View view;

  public Selection(View view) {
    this.view = view;
  }

  /** What a call of each inherited method throws on an instance of this class, if anything. */
  public Map<String, Fault> ofInstance(JavaType type) throws Exception {
    Map<String, Fault> faults = new HashMap<>(0);
    if (type.isAbstract()) {
      return faults;
    }
    for (JavaType ancestor : type.lineage()) {
      ClassFile file = view.file(ancestor);
      if (file == null) {
        return new HashMap<>(0); // A generated class may have anything.
      }
      for (String member : file.abstractMethods) {
        check(type, ancestor, member, faults);
      }
      for (String member : file.defaultMethods) {
        check(type, ancestor, member, faults);
      }
    }
    return faults;
  }

  /** The same for a lambda that implements this one method of the interface. */
  public Map<String, Fault> ofLambda(JavaType type, String implemented) throws Exception {
    Map<String, Fault> faults = new HashMap<>(0);
    if (!type.isInterface()) {
      return faults;
    }
    for (JavaType ancestor : type.lineage()) {
      ClassFile file = view.file(ancestor);
      if (file == null) {
        return new HashMap<>(0);
      }
      for (String member : file.abstractMethods) {
        if (!member.equals(implemented) && view.candidates(type, member).isEmpty()) {
          String detail = "A lambda for it was written when it had no such method.";
          faults.put(member, fault(type, member, AbstractMethodError.class, detail));
        }
      }
    }
    return faults;
  }

  /** What {@code super.member} throws where the supertype has or inherits it, or null. */
  Fault ofSuperCall(JavaType supertype, String member) throws Exception {
    List<JavaType> selected = view.candidates(supertype, member);
    if (selected.isEmpty()) {
      return fault(supertype, member, AbstractMethodError.class, "It is abstract.");
    }
    return selected.size() > 1 ? clash(supertype, member, selected) : null;
  }

  private void check(JavaType type, JavaType ancestor, String member, Map<String, Fault> faults)
      throws Exception {
    List<JavaType> selected = view.candidates(type, member);
    if (selected.isEmpty() || !isOverridable(type, ancestor, member)) {
      String detail = ancestor.name + " declares it, and nothing implements it.";
      faults.putIfAbsent(member, fault(type, member, AbstractMethodError.class, detail));
    } else if (selected.size() > 1) {
      faults.putIfAbsent(member, clash(type, member, selected));
    } else if (ancestor.isInterface()
        && !Modifier.isPublic(view.file(selected.get(0)).accessOf(member))) {
      String detail =
          ancestor.name + " declares it, and the method that would implement it is not public.";
      faults.putIfAbsent(member, fault(type, member, IllegalAccessError.class, detail));
    }
  }

  /** A method with package access is overridden only by way of its own package (JVMS 5.4.5). */
  private boolean isOverridable(JavaType type, JavaType ancestor, String member) throws Exception {
    if (ancestor.isInterface() || Access.isOpenToHeirs(view.file(ancestor).accessOf(member))) {
      return true;
    }
    for (JavaType heir = type; heir != ancestor; heir = heir.superclass) {
      if (Access.areNeighbours(heir, ancestor) && view.file(heir).declares(member)) {
        return true;
      }
    }
    return false;
  }

  private static Fault clash(JavaType type, String member, List<JavaType> defaults) {
    String detail = defaults.get(0).name + " and " + defaults.get(1).name + " both have a default.";
    return fault(type, member, IncompatibleClassChangeError.class, detail);
  }

  private static Fault fault(JavaType type, String member, Class<?> error, String detail) {
    return new Fault(Fault.MISSING_MEMBER, type.name, error, detail).about(member);
  }
}

package wholoaded.probe.scan;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The methods that link, and then fail when the JVM selects one for an object (JVMS 5.4.6). */
final class Selection {
  private final View view;

  Selection(View view) {
    this.view = view;
  }

  /** What a call of each inherited method throws on an instance of this class, if anything. */
  Map<String, Fault> ofInstance(Class<?> type) throws Exception {
    Map<String, Fault> faults = new HashMap<>(0);
    if (Modifier.isAbstract(type.getModifiers())) {
      return faults;
    }
    int interfaces = 0;
    for (Class<?> ancestor : view.loaded.lineage(type)) {
      ClassFile file = view.file(ancestor);
      if (file == null) {
        return new HashMap<>(0); // A generated class may have anything.
      }
      for (String member : file.abstractMethods) {
        check(type, ancestor, member, faults);
      }
      // Two defaults can clash, and the JDK's own never do.
      if (ancestor.isInterface() && interfaces++ > 0 && ancestor.getClassLoader() != null) {
        for (Map.Entry<String, Integer> each : file.members.entrySet()) {
          if (isDefault(each.getKey(), each.getValue())) {
            check(type, ancestor, each.getKey(), faults);
          }
        }
      }
    }
    return faults;
  }

  /** The same for a lambda that implements this one method of the interface. */
  Map<String, Fault> ofLambda(Class<?> type, String implemented) throws Exception {
    Map<String, Fault> faults = new HashMap<>(0);
    for (Class<?> ancestor : view.loaded.lineage(type)) {
      ClassFile file = view.file(ancestor);
      for (String member : file == null ? new ArrayList<String>() : file.abstractMethods) {
        // It may have bridges, for other types in the same places.
        if (!Descriptors.haveOneShape(member, implemented) && !view.selects(type, member)) {
          String detail = "A lambda for it was written when it had no such method.";
          faults.put(member, fault(type, member, AbstractMethodError.class, detail));
        }
      }
    }
    return faults;
  }

  private void check(Class<?> type, Class<?> ancestor, String member, Map<String, Fault> faults)
      throws Exception {
    List<Class<?>> selected = view.candidates(type, member);
    String declaration = ancestor.getName() + " declares it";
    if (selected.isEmpty()) {
      String detail = declaration + ", and nothing implements it.";
      faults.putIfAbsent(member, fault(type, member, AbstractMethodError.class, detail));
    } else if (selected.size() > 1) {
      String detail =
          selected.get(0).getName() + " and " + selected.get(1).getName() + " both have a default.";
      faults.putIfAbsent(member, fault(type, member, IncompatibleClassChangeError.class, detail));
    } else if (ancestor.isInterface()
        && !Modifier.isPublic(view.file(selected.get(0)).members.get(member))) {
      String detail = declaration + ", and the method that would implement it is not public.";
      faults.putIfAbsent(member, fault(type, member, IllegalAccessError.class, detail));
    }
  }

  private static boolean isDefault(String member, int flags) {
    int others = Modifier.ABSTRACT | Modifier.STATIC | Modifier.PRIVATE;
    return (flags & others) == 0 && member.contains("(");
  }

  private static Fault fault(Class<?> type, String member, Class<?> error, String detail) {
    return new Fault(Fault.MISSING_MEMBER, type.getName(), error, detail).about(member);
  }
}

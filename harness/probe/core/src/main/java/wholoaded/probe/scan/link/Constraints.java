package wholoaded.probe.scan.link;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import wholoaded.probe.scan.index.ClassFile;
import wholoaded.probe.scan.index.Descriptors;

/** Code of two loaders that pass a type between them must mean one class by it (JVMS 5.3.4). */
public final class Constraints {
  private final View view;

  public Constraints(View view) {
    this.view = view;
  }

  /** A method that overrides another loader's must mean the same classes by its descriptor. */
  public List<Fault> ofOverrides(JavaType type, ClassFile file) throws Exception {
    List<Fault> faults = new ArrayList<>(0);
    for (JavaType ancestor : type.lineage()) {
      ClassFile inherited = view.isBeyondUnit(ancestor) ? view.file(ancestor) : null;
      if (inherited == null) {
        continue;
      }
      for (String member : file.members.names()) {
        if (isVirtual(inherited, member) && isVirtual(file, member)) {
          faults.addAll(splits(ancestor, Descriptors.classesOfMember(member), LinkageError.class));
        }
      }
    }
    return faults;
  }

  private static boolean isVirtual(ClassFile file, String member) {
    int flags = file.accessOf(member);
    return Access.isOpenToHeirs(flags)
        && !Modifier.isStatic(flags)
        && member.indexOf('(') > 0
        && !member.startsWith("<");
  }

  /** A fault for each of these names that means another class to {@code other} than to the unit. */
  List<Fault> splits(JavaType other, List<String> names, Class<?> error) throws Exception {
    List<Fault> faults = new ArrayList<>(0);
    for (String name : names) {
      JavaType ours = name.startsWith("java.") ? null : view.type(name);
      JavaType theirs = ours == null ? null : view.loaded.seenBy(other, name);
      if (theirs != null && theirs != ours) {
        String detail = "it gets " + whose(ours) + ", but " + other.name + " gets " + whose(theirs);
        faults.add(new Fault(Fault.SPLIT_TYPE, name, error, detail));
      }
    }
    return faults;
  }

  private String whose(JavaType type) throws Exception {
    LoadedClasses.Definition definition = view.loaded.definition(type);
    return "the one of " + definition.loader + " (" + definition.source + ")";
  }
}

package wholoaded.probe.scan.link;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import wholoaded.probe.files.Copy;
import wholoaded.probe.files.Root;
import wholoaded.probe.scan.index.ClassFile;
import wholoaded.probe.scan.index.ClassFileReader;
import wholoaded.probe.scan.index.Reference;

/**
 * Where a directory's order picked the winner, another machine may pick another copy. So a member
 * must be in each of them.
 */
public final class Rivals {
  private final View view;
  private final Holdings holdings;
  private final Map<String, Optional<ClassFile>> files = new ConcurrentHashMap<>();

  public Rivals(View view, Holdings holdings) {
    this.view = view;
    this.holdings = holdings;
  }

  /** For a reference that links to the winner. */
  void check(Reference reference) throws Exception {
    for (Root rival : holdings.rivals(view, reference.owner)) {
      if (!has(rival, reference.owner, reference.member, new ArrayList<>())) {
        Class<?> error = reference.isField() ? NoSuchFieldError.class : NoSuchMethodError.class;
        Fault fault = Fault.ofMember(reference, error, "").lackingIn(rival.location);
        view.links.add(reference, caller -> replaces(rival, caller.name) ? null : fault);
      }
    }
  }

  /**
   * Whether the rival's own code would run in place of this class, if it won. Only the class around
   * an anonymous or local one, such as p.X$1, makes instances of it.
   */
  private boolean replaces(Root rival, String name) {
    String around = name.replaceFirst("\\$\\d.*", "");
    return holdings.holds(rival, name) || holdings.holds(rival, around);
  }

  /** Whether the class has or inherits the member, where all the rival's copies win. */
  private boolean has(Root rival, String name, String member, List<String> visited)
      throws Exception {
    if (visited.contains(name)) {
      return false;
    }
    visited.add(name);
    JavaType winner = view.type(name);
    ClassFile file = holdings.holds(rival, name) ? file(rival, name) : null;
    if (file == null) {
      return winner == null || view.declarer(winner, member) != null;
    }
    if (file.declares(member)) {
      return true;
    }
    for (String supertype : file.supertypes) {
      if (!member.startsWith("<") && has(rival, supertype, member, visited)) {
        return true;
      }
    }
    return false;
  }

  private ClassFile file(Root rival, String name) throws Exception {
    String key = rival.location + " " + name;
    if (!files.containsKey(key)) {
      List<Copy> copies = rival.copies(name.replace('.', '/') + ".class");
      ClassFile file =
          copies.isEmpty()
              ? null
              : ClassFileReader.read(name, rival.location, copies.get(0).bytes, null);
      files.put(key, Optional.ofNullable(file));
    }
    return files.get(key).orElse(null);
  }
}

package wholoaded.probe.scan.link;

import java.util.LinkedHashMap;
import java.util.Map;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import wholoaded.probe.files.Copy;
import wholoaded.probe.inspect.Thrown;
import wholoaded.probe.scan.index.ClassFile;
import wholoaded.probe.scan.index.ClassFileReader;
import wholoaded.probe.scan.index.Code;

/** Reads the instructions of the unit's classes again, for the few that need a closer look. */
public final class Bodies {
  private static final int KEPT = 256;

  private final View view;
  private final Map<String, ClassNode> recent = new LinkedHashMap<>(KEPT, 0.75f, true);

  public Bodies(View view) {
    this.view = view;
  }

  /** One that cannot be read has no members. */
  public static ClassNode read(View view, ClassFile file) {
    ClassNode node = new ClassNode();
    JavaType type = view.type(file.name);
    Object outcome =
        Thrown.attempt(
            () -> {
              Copy copy = type == null ? view.undefined.get(file.name) : view.loaded.copy(type);
              ClassFileReader.visit(view.unit.asDefined(file.name, copy.bytes), node);
              return node;
            });
    return outcome == node ? node : new ClassNode();
  }

  public ClassNode of(ClassFile file) {
    ClassNode node = recent.get(file.name);
    if (node == null) {
      recent.put(file.name, node = read(view, file));
      if (recent.size() > KEPT) {
        recent.remove(recent.keySet().iterator().next());
      }
    }
    return node;
  }

  /** Null if it has no instructions. */
  public MethodNode of(Code code) {
    for (MethodNode method : of(code.owner).methods) {
      if (code.member.startsWith(method.name) && code.member.equals(method.name + method.desc)) {
        return method.instructions.size() == 0 ? null : method;
      }
    }
    return null;
  }
}

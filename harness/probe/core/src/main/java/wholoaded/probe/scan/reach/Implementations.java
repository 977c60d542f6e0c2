package wholoaded.probe.scan.reach;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import wholoaded.probe.scan.index.ClassFile;
import wholoaded.probe.scan.link.JavaType;
import wholoaded.probe.scan.link.View;

/** The unit's classes below each of its abstract types, whether they load or not. */
final class Implementations {
  private final View view;
  private final Map<String, List<ClassFile>> subtypes = new HashMap<>();

  Implementations(View view) {
    this.view = view;
    for (ClassFile file : view.files) {
      for (String supertype : file.supertypes) {
        subtypes.computeIfAbsent(supertype, unused -> new ArrayList<>(1)).add(file);
      }
    }
  }

  /** The one class that implements the type, or null if there are none or several. */
  String only(JavaType type) {
    Set<String> found = new HashSet<>();
    if (type.isAbstract() && view.ownFile(type) != null) {
      collect(type.name, found, new HashSet<>());
    }
    return found.size() == 1 ? found.iterator().next() : null;
  }

  private void collect(String name, Set<String> found, Set<ClassFile> met) {
    for (ClassFile each : subtypes.getOrDefault(name, Collections.emptyList())) {
      if (found.size() < 2 && met.add(each)) {
        if (!Modifier.isAbstract(each.access)) {
          found.add(each.name);
        }
        collect(each.name, found, met);
      }
    }
  }
}

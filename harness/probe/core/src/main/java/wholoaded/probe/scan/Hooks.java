package wholoaded.probe.scan;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.json.JSONArray;
import org.json.JSONObject;
import wholoaded.probe.scan.index.ClassFile;
import wholoaded.probe.scan.index.Reference;
import wholoaded.probe.scan.link.View;
import wholoaded.probe.scan.reach.Usage;

/** The libraries' types and annotations by which the application's own classes are to be found. */
final class Hooks {
  private Hooks() {}

  /** Each with the classes that have it, and whether the code of a library in use knows it. */
  static JSONArray of(View view, EntryPoints entries, Usage usage) {
    Map<String, Set<String>> users = new TreeMap<>();
    for (ClassFile file : view.files) {
      for (String name : entries.isOwn(file) ? hooksOf(file) : new ArrayList<String>()) {
        ClassFile hook = view.own.get(name);
        if (hook == null ? view.type(name) == null : !entries.isOwn(hook)) {
          users.computeIfAbsent(name, unused -> new TreeSet<>()).add(file.name);
        }
      }
    }
    Set<String> known = new HashSet<>();
    for (ClassFile file : view.files) {
      if (!users.isEmpty() && usage.isInUse(file) && !entries.isOwn(file)) {
        known.add(file.name);
        for (Reference reference : file.references) {
          if (users.containsKey(reference.owner)) {
            known.add(reference.owner);
          }
        }
      }
    }
    JSONArray hooks = new JSONArray();
    users.forEach(
        (name, own) ->
            hooks.put(
                new JSONObject()
                    .put("name", name)
                    .put("users", own)
                    .put("is_known", known.contains(name))));
    return hooks;
  }

  private static List<String> hooksOf(ClassFile file) {
    List<String> names = new ArrayList<>(file.supertypes);
    names.addAll(file.annotations.keySet());
    names.addAll(file.memberAnnotations);
    return names;
  }
}

package wholoaded.probe.scan.link;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.json.JSONObject;
import wholoaded.probe.files.Copy;
import wholoaded.probe.files.Root;
import wholoaded.probe.inspect.Node;
import wholoaded.probe.scan.index.Descriptors;

/** Which jars and folders hold each class, for a unit's loader and those above it. */
public final class Holdings {
  /** The unit's own classes, each with its roots in the order of the path. */
  public final Map<String, List<Root>> own;

  /** Their names, in order. */
  public final List<String> names;

  /** Every root that the unit's loader or one above it searches. */
  public final List<Root> roots = new ArrayList<>();

  private final Map<Node, Map<String, List<Root>>> byNode = new LinkedHashMap<>();

  /** The classes that one loader has in several roots. */
  private final Set<String> heldTwice = new HashSet<>();

  /** By package, the root that has it, or null if several do. */
  private final Map<String, Root> packages = new HashMap<>();

  public Holdings(Node node, List<Node> above, int threads) throws Exception {
    Parallel.oneByOne(node.path(), threads, Root::classes); // Each root keeps its list.
    own = classesIn(node.path());
    names = new ArrayList<>(own.keySet());
    Collections.sort(names);
    byNode.put(node, own);
    roots.addAll(node.path());
    for (Node each : above) {
      byNode.put(each, classesIn(each.path()));
      roots.addAll(each.path());
    }
  }

  boolean isInOneRoot(String packageName) {
    return packages.get(packageName) != null;
  }

  boolean holds(Root root, String name) {
    return byNode.values().stream().anyMatch(held -> at(held, name).contains(root));
  }

  /** The other jars with this class in the directory listing that its winner came from. */
  List<Root> rivals(View view, String name) throws Exception {
    if (!heldTwice.contains(name)) {
      return Collections.emptyList();
    }
    for (Map.Entry<Node, Map<String, List<Root>>> each : byNode.entrySet()) {
      List<Root> holders = at(each.getValue(), name);
      if (holders.size() < 2) {
        continue;
      }
      String winner = view.loaded.definition(view.type(name)).source;
      List<Root> listed = new ArrayList<>(holders);
      listed.retainAll(each.getKey().unsorted);
      for (Root root : listed) {
        if (root.isAt(winner)) {
          listed.removeIf(other -> other == root || !other.folderName().equals(root.folderName()));
          return listed;
        }
      }
    }
    return Collections.emptyList();
  }

  /** Every copy of each class asked for that is not simply the unit's only one and the winner. */
  public JSONObject duplicates(View view) throws IOException {
    JSONObject duplicates = new JSONObject();
    for (String name : view.outcomes.keySet()) {
      int count = 0;
      for (Map<String, List<Root>> held : byNode.values()) {
        count += at(held, name).size();
      }
      if (count < 2 && (!own.containsKey(name) || view.own.containsKey(name))) {
        continue;
      }
      for (Map.Entry<Node, Map<String, List<Root>>> each : byNode.entrySet()) {
        for (Root root : at(each.getValue(), name)) {
          List<Copy> copies = root.copies(name.replace('.', '/') + ".class");
          if (!copies.isEmpty()) {
            duplicates.append(name, copies.get(0).toJson().put("node", each.getKey().id));
          }
        }
      }
    }
    return duplicates;
  }

  private static List<Root> at(Map<String, List<Root>> held, String name) {
    return held.getOrDefault(name, Collections.emptyList());
  }

  /** Multi-release folders are counted as the running JDK would. */
  private Map<String, List<Root>> classesIn(List<Root> roots) throws IOException {
    Map<String, List<Root>> held = new HashMap<>();
    for (Root root : roots) {
      for (String name : root.classes()) {
        List<Root> holders = held.computeIfAbsent(name, unused -> new ArrayList<>(1));
        holders.add(root);
        if (holders.size() > 1) {
          heldTwice.add(name);
        }
        String where = Descriptors.packageOf(name);
        packages.put(where, packages.getOrDefault(where, root) == root ? root : null);
      }
    }
    return held;
  }
}

package wholoaded.probe.inspect;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.json.JSONArray;
import org.json.JSONObject;
import wholoaded.probe.files.Root;

/** A loader as the runtime has set it up, or a unit that has none yet. */
public final class Node {
  public static final String PARENT_FIRST = "parent-first";
  public static final String CHILD_FIRST = "child-first";
  public static final String BROKEN = "broken";
  public static final String UNKNOWN = "unknown";

  public final int id;
  public String label;

  /** How it searches: one of the constants above, or an order that its family knows. */
  public String order = UNKNOWN;

  public Integer parent;

  /** It takes a class from its own path or its parent's, as its package decides, and as it is. */
  public boolean isOrdinary;

  public final List<Root> roots = new ArrayList<>();

  /** The jars whose place in the path comes from a directory listing. */
  public final Set<Root> unsorted = new HashSet<>();

  /** What else its search depends on. Each key is a field of the harness's class for its order. */
  public final JSONObject facts = new JSONObject();

  private final Set<Root> offPath = new HashSet<>();

  Node(int id) {
    this.id = id;
  }

  /** The roots that the loader really searches. */
  public List<Root> path() {
    List<Root> path = new ArrayList<>(roots);
    path.removeAll(offPath);
    return path;
  }

  /** Lists a root that the loader does not search, unless it is on the path already. */
  public void addOffPath(Root root) {
    if (!roots.contains(root)) {
      roots.add(root);
      offPath.add(root);
    }
  }

  /** The part of an answer that names this loader. */
  public JSONObject reference() {
    return new JSONObject().put("node", id).put("loader", label);
  }

  public JSONObject toJson() {
    JSONArray path = new JSONArray();
    for (Root root : roots) {
      path.put(
          new JSONObject()
              .put("source", root.location)
              .put("unsorted", unsorted.contains(root))
              .put("off_path", offPath.contains(root))
              .putOpt("problem", root.problem));
    }
    return new JSONObject(facts.toMap())
        .put("id", id)
        .put("label", label)
        .put("order", order)
        .putOpt("parent", parent)
        .put("roots", path);
  }
}

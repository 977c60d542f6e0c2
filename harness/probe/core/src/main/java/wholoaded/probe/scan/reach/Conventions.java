package wholoaded.probe.scan.reach;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.json.JSONArray;
import org.json.JSONObject;

/**
 * What the harness knows of frameworks. It comes with the {@code Scan} request, and the harness's
 * {@code knowledge/frameworks} explains each key.
 */
public final class Conventions {
  final List<JSONObject> lists;
  final List<JSONObject> conditions;
  final Set<String> calls;
  final Set<String> makes;
  final Set<String> holds;
  public final Set<String> umbrellas;
  private final JSONObject facades;

  public Conventions(JSONObject request) {
    JSONObject frameworks = request.optJSONObject("frameworks", new JSONObject());
    lists = items(frameworks, "lists", JSONObject.class);
    conditions = items(frameworks, "conditions", JSONObject.class);
    calls = new HashSet<>(texts(frameworks, "calls"));
    makes = new HashSet<>(texts(frameworks, "makes"));
    holds = new HashSet<>(texts(frameworks, "holds"));
    umbrellas = new HashSet<>(texts(request, "umbrellas"));
    facades = request.getJSONObject("facades");
  }

  /** The service whose providers this class looks for on its caller's behalf, or null. */
  String serviceBehind(String name) {
    return facades.optString(name, null);
  }

  static List<String> texts(JSONObject holder, String key) {
    return items(holder, key, String.class);
  }

  private static <T> List<T> items(JSONObject holder, String key, Class<T> type) {
    List<T> items = new ArrayList<>();
    holder.optJSONArray(key, new JSONArray()).forEach(each -> items.add(type.cast(each)));
    return items;
  }
}

package wholoaded.probe.scan;

import java.util.regex.Pattern;
import org.json.JSONObject;

/** What the harness knows of well-known libraries. It comes with the {@code Scan} request. */
public final class Conventions {
  private final Pattern lists;
  private final JSONObject facades;

  public Conventions(JSONObject request) {
    lists = Pattern.compile(request.getString("lists"));
    facades = request.getJSONObject("facades");
  }

  /** Whether a framework lists classes in the file at this path. */
  boolean isList(String path) {
    return lists.matcher(path).matches();
  }

  /** The service whose providers this class looks for on its caller's behalf, or null. */
  String serviceBehind(String name) {
    return facades.optString(name, null);
  }
}

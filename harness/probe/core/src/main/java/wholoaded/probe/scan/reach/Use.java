package wholoaded.probe.scan.reach;

import org.json.JSONObject;

/** The strongest of the uses that were recorded. Among equals, the first by name stays. */
public final class Use {
  /** Null until one is recorded. */
  public Reach reach;

  public String user;
  public String source;

  /** Returns whether this is now the strongest. */
  public boolean record(Reach how, String by, String in) {
    int stronger = reach == null ? 1 : how.compareTo(reach);
    if (stronger < 0 || stronger == 0 && by.compareTo(user) >= 0) {
      return false;
    }
    reach = how;
    user = by;
    source = in;
    return true;
  }

  public boolean isAtLeast(Reach least) {
    return reach != null && reach.compareTo(least) >= 0;
  }

  JSONObject writeTo(JSONObject object) {
    return object.put("reach", reach.ordinal() + 1).put("user", user).put("user_source", source);
  }
}

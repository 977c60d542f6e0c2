package wholoaded.probe.scan;

import org.json.JSONObject;

/** The strongest of the uses that were recorded. Among equals, the first by name stays. */
final class Use {
  /** Null until one is recorded. */
  Evidence evidence;

  String user;
  String source;

  /** Returns whether this is now the strongest. */
  boolean record(Evidence how, String by, String in) {
    int stronger = evidence == null ? 1 : how.compareTo(evidence);
    if (stronger < 0 || stronger == 0 && by.compareTo(user) >= 0) {
      return false;
    }
    evidence = how;
    user = by;
    source = in;
    return true;
  }

  boolean isAtLeast(Evidence least) {
    return evidence != null && evidence.compareTo(least) >= 0;
  }

  JSONObject writeTo(JSONObject object) {
    return object
        .put("evidence", evidence.ordinal() + 1)
        .put("user", user)
        .put("user_source", source);
  }
}

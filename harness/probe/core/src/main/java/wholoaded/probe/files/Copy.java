package wholoaded.probe.files;

import org.json.JSONObject;

/** One file that could answer for a name. */
public final class Copy {
  /** The location of the {@link Root} that holds it. */
  public final String root;

  /** That location, and the multi-release folder if it is in one. */
  public final String source;

  /** False in a multi-release folder that this JDK or this jar's manifest rules out. */
  public final boolean eligible;

  public final byte[] bytes;

  Copy(String root, String source, boolean eligible, byte[] bytes) {
    this.root = root;
    this.source = source;
    this.eligible = eligible;
    this.bytes = bytes;
  }

  public boolean isAt(String location, String entry) {
    return location.equals(source + "/" + entry) || location.equals(source + "!/" + entry);
  }

  public JSONObject writeTo(JSONObject answer) {
    return answer.put("source", source).put("sha256", Bytes.sha256(bytes));
  }

  public JSONObject toJson() {
    return writeTo(new JSONObject()).put("root", root).put("eligible", eligible);
  }
}

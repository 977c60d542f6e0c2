package wholoaded.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.json.JSONArray;
import org.json.JSONObject;

/** Writes a reply. The library appends one character at a time, and a scan's has millions. */
final class JsonText {
  private final StringBuilder out = new StringBuilder();

  private JsonText() {}

  static String of(JSONObject reply) {
    JsonText text = new JsonText();
    text.add(reply);
    return text.out.toString();
  }

  private void add(Object value) {
    if (value instanceof String) {
      addText((String) value);
    } else if (value instanceof JSONObject) {
      addObject((JSONObject) value);
    } else if (value instanceof JSONArray) {
      addArray((JSONArray) value);
    } else if (value instanceof Long) {
      out.append(value);
    } else {
      out.append(JSONObject.valueToString(value));
    }
  }

  private void addObject(JSONObject object) {
    String separator = "";
    out.append('{');
    for (String key : object.keySet()) {
      out.append(separator);
      addText(key);
      out.append(':');
      add(object.get(key));
      separator = ",";
    }
    out.append('}');
  }

  private void addArray(JSONArray array) {
    String separator = "";
    out.append('[');
    for (Object each : array) {
      out.append(separator);
      add(each);
      separator = ",";
    }
    out.append(']');
  }

  /** A name in a class file may hold half a surrogate pair, which JPype cannot convert. */
  private void addText(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    for (byte each : bytes) {
      if (each < ' ' || each == '"' || each == '\\') {
        out.append(JSONObject.quote(new String(bytes, UTF_8)));
        return;
      }
    }
    out.append('"').append(new String(bytes, UTF_8)).append('"');
  }
}

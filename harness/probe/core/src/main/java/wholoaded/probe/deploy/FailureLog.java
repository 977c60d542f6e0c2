package wholoaded.probe.deploy;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.json.JSONArray;
import org.json.JSONObject;

/** What went wrong when a deployment's code was run. */
public final class FailureLog {
  private JSONArray failures = new JSONArray();

  /** {@code part} reads like "the servlet shop", and is empty for the whole unit. */
  public void add(String unit, String part, Throwable thrown) {
    add(unit, part, trace(thrown));
  }

  /** The same with a stack trace or a message as text. */
  public synchronized void add(String unit, String part, String trace) {
    failures.put(new JSONObject().put("unit", unit).put("part", part).put("trace", trace));
  }

  /** Those since the last call. */
  public synchronized JSONArray take() {
    JSONArray taken = failures;
    failures = new JSONArray();
    return taken;
  }

  public static String trace(Throwable thrown) {
    StringWriter trace = new StringWriter();
    thrown.printStackTrace(new PrintWriter(trace));
    return trace.toString();
  }
}

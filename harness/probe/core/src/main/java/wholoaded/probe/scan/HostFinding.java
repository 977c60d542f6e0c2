package wholoaded.probe.scan;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.json.JSONObject;

/** What a host has found by itself. The kinds are the harness's kinds of findings. */
public final class HostFinding {
  private final String kind;
  private final Effect effect;
  private final String name;
  private final String cause;
  private final String detail;
  private String advice = "";
  private List<String> affected = Collections.emptyList();

  HostFinding(String kind, Effect effect, String name, String cause, String detail) {
    this.kind = kind;
    this.effect = effect;
    this.name = name;
    this.cause = cause;
    this.detail = detail;
  }

  /** What to change, where the host knows more than the kind's own advice says. */
  public void advise(String advice) {
    this.advice = advice;
  }

  /** The application's own class or page that has it. */
  public void affects(String own) {
    affected = Collections.singletonList(own);
  }

  JSONObject toJson() {
    return new JSONObject()
        .put("kind", kind)
        .put("effect", effect.name().toLowerCase(Locale.ROOT))
        .put("name", name)
        .put("cause", cause)
        .put("detail", detail)
        .put("advice", advice)
        .put("affected", affected);
  }
}

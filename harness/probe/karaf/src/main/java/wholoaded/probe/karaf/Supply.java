package wholoaded.probe.karaf;

import org.json.JSONObject;
import org.osgi.framework.Bundle;
import wholoaded.probe.deploy.Plan;

/** What the harness knows of the file behind a bundle. Its {@code Supply} explains the fields. */
final class Supply {
  /** Null if the harness did not foresee the bundle. */
  final String path;

  final boolean isKarafs;
  final String starts;

  private Supply(JSONObject known) {
    path = known.optString("path", null);
    isKarafs = known.optBoolean("is_karafs");
    starts = known.optString("starts", "last");
  }

  /** A bundle that Karaf has updated keeps its location, and tells the new one in a header. */
  static Supply of(Bundle bundle, Plan plan) {
    JSONObject supplies = plan.details.getJSONObject("supplies");
    String updated = bundle.getHeaders("").get("Bundle-UpdateLocation");
    String address = updated != null && supplies.has(updated) ? updated : bundle.getLocation();
    return new Supply(supplies.optJSONObject(address, new JSONObject()));
  }
}

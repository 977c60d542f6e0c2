package wholoaded.probe.scan;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.json.JSONObject;

/** One fault as a scan's JSON has it. Each method asserts something, and they can be chained. */
record Finding(JSONObject json) {
  Finding is(String kind, String name) {
    return has("kind", kind).has("name", name);
  }

  Finding isMissingMember(String owner, String member) {
    return is("missing-member", owner).has("member", member);
  }

  Finding usedBy(String user, Evidence evidence) {
    assertEquals(evidence, Evidence.values()[json.getInt("evidence") - 1], json::toString);
    return has("user", user);
  }

  Finding mentions(String text) {
    assertTrue(json.getString("detail").contains(text), () -> "No '" + text + "' in " + json);
    return this;
  }

  Finding has(String key, Object value) {
    assertEquals(value, json.opt(key), () -> key + " of " + json);
    return this;
  }
}

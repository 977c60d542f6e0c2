package wholoaded.probe.scan;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.json.JSONObject;
import wholoaded.probe.scan.reach.Reach;

/** A fault or another part of a scan's JSON. Each method asserts something, and they chain. */
record Finding(JSONObject json) {
  Finding is(String kind, String name) {
    return has("kind", kind).has("name", name);
  }

  Finding isMissingMember(String owner, String member) {
    return is("missing-member", owner).has("member", member);
  }

  Finding usedBy(String user, Reach reach) {
    assertEquals(reach, reach(), json::toString);
    return has("user", user);
  }

  Finding usedAtLeast(Reach least) {
    assertTrue(reach().compareTo(least) >= 0, () -> reach() + " is too weak in " + json);
    return this;
  }

  Finding usedAtMost(Reach most) {
    assertTrue(reach().compareTo(most) <= 0, () -> reach() + " is too strong in " + json);
    return this;
  }

  Finding mentions(String text) {
    assertTrue(json.getString("detail").contains(text), () -> "No '" + text + "' in " + json);
    return this;
  }

  Finding has(String key, Object value) {
    assertEquals(value, json.opt(key), () -> key + " of " + json);
    return this;
  }

  private Reach reach() {
    return Reach.values()[json.getInt("reach") - 1];
  }
}

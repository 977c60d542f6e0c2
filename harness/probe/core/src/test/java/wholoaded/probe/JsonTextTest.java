package wholoaded.probe;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import org.json.JSONObject;
import org.junit.jupiter.api.Test;

class JsonTextTest {
  @Test
  void readsBackAsWhatWasWritten() {
    List<String> texts = List.of("", "p.X", "a \"b\"", "a\\b", "a\n\t\0", "店😀", "</a>");
    JSONObject reply =
        new JSONObject()
            .put("texts", texts)
            .put("numbers", List.of(0, -1, Long.MAX_VALUE))
            .put("a \"key\"", Map.of("empty", List.of(), "none", Map.of(), "yes", true))
            .put("null", JSONObject.NULL);
    assertTrue(reply.similar(new JSONObject(JsonText.of(reply))));
  }

  @Test
  void halfASurrogatePairBecomesAQuestionMark() {
    assertEquals("{\"name\":\"p.?\"}", JsonText.of(new JSONObject().put("name", "p.\uD83D")));
  }
}

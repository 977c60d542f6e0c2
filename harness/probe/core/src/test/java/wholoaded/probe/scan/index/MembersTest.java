package wholoaded.probe.scan.index;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class MembersTest {
  /** All have one hash code, as has BBBBBB. */
  private static final List<String> ALIKE =
      List.of("AaAaAa", "AaAaBB", "AaBBAa", "AaBBBB", "BBAaAa", "BBAaBB", "BBBBAa");

  @Test
  void tellsApartNamesWithOneHashCodeHoweverManyItHas() {
    for (int count = 0; count <= ALIKE.size(); count++) {
      List<String> names = ALIKE.subList(0, count);
      Members members = new Members(count);
      names.forEach(name -> members.put(name, names.indexOf(name)));
      for (String name : names) {
        assertTrue(members.has(name));
        assertEquals(names.indexOf(name), members.flagsOf(name));
      }
      assertFalse(members.has("BBBBBB"));
      assertEquals(Set.copyOf(names), Set.copyOf(members.names()));
    }
  }
}

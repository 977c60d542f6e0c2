package wholoaded.probe.scan.reach;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import wholoaded.probe.files.Root;

/**
 * What an application's own properties and YAML files set, as far as a line by line reading tells.
 */
public final class Settings {
  private static final Pattern FILE =
      Pattern.compile("(config/)?application[^/]*\\.(properties|ya?ml)");
  private static final Pattern ENTRY = Pattern.compile("( *)([\\w.\\[\\]-]+) *[=:](.*)");

  /** By key, in lower case and without dashes or an index. */
  private final Map<String, String> values = new HashMap<>();

  public Settings(List<Root> roots) throws IOException {
    for (Root root : roots) {
      for (String path : root.resources()) {
        if (FILE.matcher(path).matches()) {
          read(root.text(path), !path.endsWith(".properties"));
        }
      }
    }
  }

  /** The names of classes in the value of that key. */
  List<String> valuesOf(String key) {
    return ClassList.namesIn(values.getOrDefault(plain(key), ""));
  }

  /** Whether some key has all these parts, such as a prefix and a name. */
  boolean hasKeyWithAll(List<String> parts) {
    return values.keySet().stream()
        .anyMatch(key -> parts.stream().allMatch(part -> key.contains(plain(part))));
  }

  /** A line that has no key goes on with the value before it, as an item of a list does. */
  private void read(String text, boolean nests) {
    Deque<Matcher> around = new ArrayDeque<>();
    String key = "";
    for (String line : text.replace("\uFEFF", "").split("\\R")) {
      String content = line.replaceFirst("(^\\s*[#!]|\\s#).*", "");
      Matcher entry = ENTRY.matcher(content);
      if (entry.matches()) {
        around.removeIf(each -> !nests || each.group(1).length() >= entry.group(1).length());
        around.add(entry);
        List<String> parts = new ArrayList<>();
        around.forEach(each -> parts.add(each.group(2)));
        key = plain(String.join(".", parts));
        content = entry.group(3);
      }
      values.merge(key, content, (one, other) -> one + " " + other);
    }
  }

  private static String plain(String key) {
    return key.toLowerCase(Locale.ROOT).replaceAll("-|\\[\\d*]", "");
  }
}

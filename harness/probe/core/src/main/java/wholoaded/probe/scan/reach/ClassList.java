package wholoaded.probe.scan.reach;

import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.json.JSONObject;
import wholoaded.probe.files.Root;
import wholoaded.probe.scan.index.Descriptors;
import wholoaded.probe.scan.link.View;

/** The classes that a framework's file lists, under one key. */
final class ClassList {
  private static final Pattern NAME = Pattern.compile("(?<![\\w$])[\\w$]++(\\.[\\w$]++){1,50}");

  /** What the {@link Conventions} say of it. */
  final JSONObject form;

  final Root root;
  final String path;

  /** The type whose providers they are, or the empty text. */
  final String key;

  final List<String> names;

  /** False if the release of the framework that is here no longer reads it. */
  final boolean isRead;

  /** Whether the application has switched it on. */
  boolean isApplied;

  private ClassList(JSONObject form, Root root, String path, String key, String text, View view) {
    this.form = form;
    this.root = root;
    this.path = path;
    this.key = key;
    names = namesIn(text);
    String sign = form.optString("read_until");
    isRead = sign.isEmpty() || !view.own.containsKey(sign) && view.type(sign) == null;
  }

  /** The lists in that file. None if no framework reads a file of that name. */
  static List<ClassList> in(Root root, String path, List<JSONObject> forms, View view)
      throws IOException {
    JSONObject first = forms.stream().filter(each -> fits(each, path)).findFirst().orElse(null);
    if (first == null) {
      return Collections.emptyList();
    }
    if (!first.optBoolean("has_keys")) {
      String text = String.join("\n", Services.lines(root, path));
      return Collections.singletonList(new ClassList(first, root, path, "", text, view));
    }
    Properties byKey = new Properties();
    try {
      byKey.load(new StringReader(root.text(path)));
    } catch (IllegalArgumentException malformed) {
      return Collections.emptyList();
    }
    List<ClassList> lists = new ArrayList<>();
    for (String key : new TreeSet<>(byKey.stringPropertyNames())) {
      forms.stream()
          .filter(each -> fits(each, path) && key.matches(each.optString("key", ".*")))
          .findFirst()
          .ifPresent(
              form ->
                  lists.add(new ClassList(form, root, path, key, byKey.getProperty(key), view)));
    }
    return lists;
  }

  /** All that reads like the name of a class. */
  static List<String> namesIn(String text) {
    List<String> names = new ArrayList<>();
    for (Matcher name = NAME.matcher(text); name.find(); ) {
      if (Descriptors.looksLikeAClass(name.group())) {
        names.add(name.group());
      }
    }
    return names;
  }

  static boolean isAName(String text) {
    return NAME.matcher(text).matches();
  }

  /** Whether it is read only for an annotation of the application's. */
  boolean needsASwitch() {
    return !Conventions.texts(form, "read_for").isEmpty();
  }

  private static boolean fits(JSONObject form, String path) {
    return path.startsWith("META-INF/") && path.matches(form.getString("path"));
  }
}

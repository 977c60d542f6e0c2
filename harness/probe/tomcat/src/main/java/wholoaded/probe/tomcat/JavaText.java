package wholoaded.probe.tomcat;

import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The Java in a page, without its comments and literals, and the names of types in it. */
final class JavaText {
  private static final Pattern NO_CODE =
      Pattern.compile(
          String.join(
              "|",
              "//[^\\r\\n]*",
              "/\\*.*?\\*/",
              "\"\"\".*?\"\"\"",
              "\"(?:[^\"\\\\\\n]++|\\\\.)*+\"",
              "'(?:[^'\\\\\\n]++|\\\\.)*+'"),
          Pattern.DOTALL);
  private static final String START = "(?<![\\w$.])";
  private static final String TYPE = "[A-Z][\\w$]*+";
  private static final Pattern QUALIFIED = names(START + "((?:[a-z]\\w*+\\.)++" + TYPE + ")");
  private static final Pattern LOWER_CASE_WORD = names(START + "([a-z]\\w*+)(?!\\.)");
  private static final Pattern SIMPLE =
      names(
          String.join(
              "|",
              "\\bnew\\s+(" + TYPE + ")",
              START + "(" + TYPE + ")(?=\\s+\\w+\\s*[=;:]|\\.\\w+\\s*\\()"));
  private static final Pattern DECLARED =
      names("(?:\\b(?!new\\b)\\w++|[>\\],])\\s*+(" + TYPE + ")(?=\\s*[=;:,){<]|\\s+(?:ext|impl))");

  private final String code;

  JavaText(CharSequence source) {
    code = NO_CODE.matcher(source).replaceAll(" 0 ").replaceAll("\\s+\\.|\\.\\s+", ".");
  }

  /** What looks like a class with its package. It may also be a field of a variable. */
  Set<String> qualifiedNames() {
    return find(QUALIFIED);
  }

  /** The words that stand alone, as a variable does where it is declared and a package never. */
  Set<String> variables() {
    return find(LOWER_CASE_WORD);
  }

  /** The names without a package that are used as types, and that it does not declare itself. */
  Set<String> simpleNames() {
    Set<String> names = find(SIMPLE);
    names.removeAll(find(DECLARED));
    return names;
  }

  private static Pattern names(String pattern) {
    return Pattern.compile(pattern, Pattern.UNICODE_CHARACTER_CLASS);
  }

  private Set<String> find(Pattern pattern) {
    Set<String> found = new TreeSet<>();
    for (Matcher each = pattern.matcher(code); each.find(); ) {
      found.add(each.group(1) != null ? each.group(1) : each.group(2));
    }
    return found;
  }
}

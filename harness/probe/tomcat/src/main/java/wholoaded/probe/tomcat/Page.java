package wholoaded.probe.tomcat;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a JSP or a tag file names, with all that it includes. It is read and not compiled, since
 * Jasper would run the validators of its tag libraries.
 */
final class Page {
  /** The files of a webapp or of a jar, by a path that starts with a slash. */
  interface Files {
    /** Null if there is no such file. */
    byte[] read(String path) throws IOException;
  }

  /** A taglib directive's folder of tag files is kept as XML syntax writes it. */
  static final String TAG_FOLDER = "urn:jsptagdir:";

  private static final String TAG_LIBRARY = "urn:jsptld:";
  private static final Pattern ATTRIBUTE =
      Pattern.compile("([\\w:.-]+)\\s*=\\s*(?:\"([^\"]*)\"|'([^']*)')");
  private static final Pattern ELEMENT =
      Pattern.compile(
          String.join(
              "|",
              "<%--.*?--%>",
              "<%@\\s*(?<directive>\\w+)(?<settings>.*?)%>",
              "<%[!=]?(?<code>.*?)%>",
              "<jsp:(?:scriptlet|expression|declaration)\\s*>(?<body>.*?)</jsp:",
              // Attributes and EL are only looked at, since they may hold an expression.
              "<(?<tag>[\\w.-]+:[\\w.-]+)(?=(?<attributes>(?:\\s+" + ATTRIBUTE + ")*+))",
              "(?<!\\\\)\\$\\{(?=(?<el>[^}]*))"),
          Pattern.DOTALL);
  private static final Pattern FUNCTION = Pattern.compile("([\\w.-]+:\\w+)\\s*\\(");

  final String path;
  private final Files files;
  final List<String> imports = new ArrayList<>();

  /** The classes that directives and jsp:useBean name. */
  final Set<String> classes = new TreeSet<>();

  /** The URI of each prefix. */
  final Map<String, String> taglibs = new TreeMap<>();

  /** The URIs that must be a tag library's. An XML namespace need not be. */
  final Set<String> required = new HashSet<>();

  /** Each with its prefix, as {@code c:out}. */
  final Set<String> tagsAndFunctions = new TreeSet<>();

  /** The names that tags may give to variables. */
  final Set<String> variables = new HashSet<>();

  final Set<String> included = new HashSet<>();

  /** Whether it may get names from elsewhere: from a superclass, or a file that is not here. */
  boolean isOpen;

  private final StringBuilder code = new StringBuilder();

  Page(String path, Files files, List<String> preludes) throws IOException {
    this.path = path;
    this.files = files;
    for (String prelude : preludes) {
      include(prelude);
    }
    parse(path);
  }

  /** Its scriptlets, expressions and declarations. */
  JavaText code() {
    return new JavaText(code);
  }

  /** The path that {@code written} means in the file at {@code from}. */
  static String resolve(String from, String written) {
    String folder = written.startsWith("/") ? "" : from.substring(0, from.lastIndexOf('/') + 1);
    Deque<String> segments = new ArrayDeque<>();
    for (String segment : (folder + written).split("[/\\\\]")) {
      if (segment.equals("..")) {
        segments.pollLast();
      } else if (!segment.isEmpty() && !segment.equals(".")) {
        segments.add(segment);
      }
    }
    return "/" + String.join("/", segments);
  }

  private void include(String file) throws IOException {
    if (!file.equals(path) && included.add(file)) {
      parse(file);
    }
  }

  private void parse(String file) throws IOException {
    byte[] bytes = files.read(file);
    if (bytes == null) {
      isOpen = true;
      return;
    }
    String text = new String(bytes, UTF_8);
    if (file.endsWith(".jspx") || file.endsWith(".tagx") || text.contains("<jsp:root")) {
      text = text.replaceAll("(?s)<!--.*?-->", "");
      text = withoutMarkupInCdata(text).replace("<%", "");
      attributes(text).forEach(this::namespace);
    }
    for (Matcher element = ELEMENT.matcher(text); element.find(); ) {
      if (element.group("directive") != null) {
        directive(element.group("directive"), attributes(element.group("settings")), file);
      } else if (element.group("code") != null) {
        addCode(element.group("code"));
      } else if (element.group("body") != null) {
        addCode(element.group("body"));
      } else if (element.group("tag") != null) {
        tag(element.group("tag"), attributes(element.group("attributes")), file);
      } else if (element.group("el") != null) {
        for (Matcher function = FUNCTION.matcher(element.group("el")); function.find(); ) {
          tagsAndFunctions.add(function.group(1));
        }
      }
    }
  }

  private static String withoutMarkupInCdata(String text) {
    StringBuffer result = new StringBuffer();
    Matcher section = Pattern.compile("(?s)<!\\[CDATA\\[(.*?)]]>").matcher(text);
    while (section.find()) {
      section.appendReplacement(
          result, Matcher.quoteReplacement(section.group(1).replace("<", "< ")));
    }
    return section.appendTail(result).toString();
  }

  private void namespace(String attribute, String uri) {
    if (attribute.startsWith("xmlns:")) {
      String plain = uri.startsWith(TAG_LIBRARY) ? uri.substring(TAG_LIBRARY.length()) : uri;
      taglibs.put(attribute.substring("xmlns:".length()), plain);
      if (uri.startsWith(TAG_LIBRARY)) {
        required.add(plain);
      }
    }
  }

  private void addCode(String written) {
    int quote = written.indexOf('"');
    boolean isInAttribute = quote > 0 && written.charAt(quote - 1) == '\\';
    String plain = isInAttribute ? written.replace("\\\"", "\"") : written;
    code.append(plain.replace("&quot;", "\"")).append('\n');
  }

  private void tag(String name, Map<String, String> attributes, String file) throws IOException {
    if (name.startsWith("jsp:directive.")) {
      directive(name.substring("jsp:directive.".length()), attributes, file);
    } else if (name.equals("jsp:useBean")) {
      addClass(attributes.get("class"));
      addClass(attributes.get("type"));
    }
    tagsAndFunctions.add(name);
    variables.addAll(attributes.values());
  }

  private void directive(String name, Map<String, String> settings, String file)
      throws IOException {
    String prefix = settings.get("prefix");
    if (name.equals("include") && settings.containsKey("file")) {
      include(resolve(file, settings.get("file")));
    } else if (name.equals("taglib") && prefix != null && settings.containsKey("uri")) {
      taglibs.put(prefix, settings.get("uri"));
      required.add(settings.get("uri"));
    } else if (name.equals("taglib") && prefix != null && settings.containsKey("tagdir")) {
      taglibs.put(prefix, TAG_FOLDER + settings.get("tagdir"));
    }
    for (String each : settings.getOrDefault("import", "").split(",")) {
      imports.add(each.trim().replaceFirst("^static\\s+", ""));
    }
    imports.removeIf(String::isEmpty);
    isOpen |= settings.containsKey("extends");
    addClass(settings.get("extends"));
    addClass(name.equals("attribute") ? settings.get("type") : null);
    addClass(settings.get("variable-class"));
    variables.addAll(settings.values());
  }

  /** Leaves out type arguments and brackets. */
  private void addClass(String type) {
    if (type != null) {
      classes.add(type.replaceFirst("(?s)[<&\\[].*", "").trim());
    }
  }

  private static Map<String, String> attributes(String text) {
    Map<String, String> attributes = new HashMap<>();
    for (Matcher each = ATTRIBUTE.matcher(text); each.find(); ) {
      String value = each.group(2) != null ? each.group(2) : each.group(3);
      // A directive may have several imports.
      boolean isList = each.group(1).equals("import");
      attributes.merge(each.group(1), value, (first, next) -> isList ? first + "," + next : first);
    }
    return attributes;
  }
}

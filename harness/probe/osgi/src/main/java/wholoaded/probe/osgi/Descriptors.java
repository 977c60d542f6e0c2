package wholoaded.probe.osgi;

import java.io.IOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.osgi.framework.Bundle;
import wholoaded.probe.files.Bytes;
import wholoaded.probe.files.Xml;
import wholoaded.probe.scan.Effect;
import wholoaded.probe.scan.ScannedUnit;

/**
 * The XML files that extenders read from a bundle and its fragments. Each method gives them by
 * path.
 */
final class Descriptors {
  /** The bundle's own file. */
  final String source;

  private final Bundle bundle;

  /** By path. */
  private final Map<String, Problem> problems = new TreeMap<>();

  private static final class Problem {
    final String detail;
    final String advice;

    Problem(String detail, String advice) {
      this.detail = detail;
      this.advice = advice;
    }
  }

  Descriptors(Bundle bundle, String source) {
    this.bundle = bundle;
    this.source = source;
  }

  /** The value, or the empty text. Those of fragments count for nothing. */
  String header(String name) {
    String value = bundle.getHeaders("").get(name);
    return value == null ? "" : value.trim();
  }

  /** For Declarative Services. */
  Map<String, Xml> components() {
    return read(header("Service-Component"), "Service-Component", "names");
  }

  /** An empty header turns the default folder off. */
  Map<String, Xml> blueprints() {
    if (bundle.getHeaders("").get("Bundle-Blueprint") == null) {
      return read("OSGI-INF/blueprint/*.xml", "Blueprint", "reads");
    }
    String paths = header("Bundle-Blueprint").replaceAll("/(?=\\s*([,;]|$))", "/*.xml");
    return read(paths, "Bundle-Blueprint", "names");
  }

  /** Of a web application bundle, which need not have one. */
  Map<String, Xml> webXml() {
    String path = "WEB-INF/web.xml";
    boolean isRead = !header("Web-ContextPath").isEmpty() && !find(path).isEmpty();
    return read(isRead ? path : "", "The web extender", "reads");
  }

  /** Reports those that were sought, and are absent or unreadable. */
  void report(ScannedUnit scanned) {
    String cause = source + " has descriptors that cannot be used";
    problems.forEach(
        (path, problem) ->
            scanned
                .report("bad-descriptor", Effect.FAILURE, path, cause, problem.detail)
                .advise(problem.advice));
  }

  /** {@code reader} is the header that names the files, or else the extender that finds them. */
  private Map<String, Xml> read(String paths, String reader, String verb) {
    String but = reader + " " + verb + " it, but ";
    Map<String, Xml> documents = new TreeMap<>();
    for (String written : paths.replaceAll(";[^,;]*=\\s*(\"[^\"]*\"|[^,;]*)", "").split("[,;]")) {
      String path = written.replace("\"", "").trim().replaceFirst("^/", "");
      List<URL> found = path.isEmpty() ? Collections.emptyList() : find(path);
      if (found.isEmpty() && !path.isEmpty() && !path.contains("*")) {
        String advice =
            String.format("Put %s into %s, or take it out of the %s header.", path, source, reader);
        problems.put(path, new Problem(but + "neither the bundle nor a fragment has it.", advice));
      }
      for (URL url : found) {
        String name = url.getPath().substring(1);
        try {
          documents.put(name, Xml.parse(Bytes.of(url)));
        } catch (IOException e) {
          String detail = but + "it is not well-formed: " + e.getMessage();
          problems.put(name, new Problem(detail, "Correct the XML of " + name + "."));
        }
      }
    }
    return documents;
  }

  /** The last segment of the path may hold wildcards. */
  private List<URL> find(String path) {
    int end = path.lastIndexOf('/') + 1;
    String pattern = path.substring(end).replaceAll("[()\\\\]", "\\\\$0");
    Enumeration<URL> found = bundle.findEntries("/" + path.substring(0, end), pattern, false);
    List<URL> files = found == null ? new ArrayList<>() : Collections.list(found);
    files.removeIf(url -> url.getPath().matches(".*/(\\._[^/]*)?"));
    return files;
  }
}

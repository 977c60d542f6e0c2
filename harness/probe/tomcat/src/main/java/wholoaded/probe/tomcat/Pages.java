package wholoaded.probe.tomcat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.tomcat.util.descriptor.web.JspPropertyGroup;
import wholoaded.probe.files.Root;
import wholoaded.probe.scan.Effect;
import wholoaded.probe.scan.EntryPoints;
import wholoaded.probe.scan.ScannedUnit;
import wholoaded.probe.tomcat.TagLibraries.Library;

/** Requires the classes and tag libraries that a webapp's JSPs need in order to compile. */
final class Pages {
  private static final List<String> IMPLICIT_OBJECTS =
      Arrays.asList(
          "application", "config", "exception", "out", "page", "request", "response", "session");

  private final WebappUnit webapp;
  private final Root content;
  private final EntryPoints entries;
  private final TagLibraries libraries;
  private final List<String> usualImports;
  private final Map<String, Boolean> present = new HashMap<>();
  private final Set<String> variables = new HashSet<>(IMPLICIT_OBJECTS);
  private final Set<String> tagFiles = new HashSet<>();
  private final Set<Library> used = new HashSet<>();

  /** Each URI that no descriptor has, with the first page that uses it. */
  private final Map<String, String> unknownUris = new TreeMap<>();

  Pages(WebappUnit webapp, Root content, EntryPoints entries, TagLibraries libraries, String ee) {
    this.webapp = webapp;
    this.content = content;
    this.entries = entries;
    this.libraries = libraries;
    usualImports =
        Arrays.asList("java.lang.", ee + ".servlet.", ee + ".servlet.http.", ee + ".servlet.jsp.");
  }

  /** {@code paths} are those of the webapp's files. */
  void require(List<String> paths, WebDescriptor descriptor) throws Exception {
    List<Page> pages = new ArrayList<>();
    Set<String> included = new HashSet<>();
    for (String path : paths) {
      boolean isCompiled = descriptor.xml.getServletMappings().containsKey(path);
      if ((path.endsWith(".jsp") || path.endsWith(".jspx")) && !isCompiled) {
        Page page = new Page(path, webapp::read, preludes(path, descriptor));
        pages.add(page);
        included.addAll(page.included);
        variables.addAll(page.variables);
        variables.addAll(page.code().variables());
      }
    }
    for (Page page : pages) {
      if (!included.contains(page.path)) { // A part need not compile by itself.
        require(page, content.location);
      }
    }
  }

  void report(ScannedUnit scanned) {
    unknownUris.forEach(
        (uri, page) ->
            scanned
                .report(
                    "missing-taglib",
                    Effect.FAILURE,
                    uri,
                    "No tag library has the URI " + uri,
                    page
                        + " uses it, and so does not compile. Add the library to WEB-INF/lib, or"
                        + " use the URI that its version has.")
                .affects(page));
  }

  private static List<String> preludes(String path, WebDescriptor descriptor) {
    List<String> files = new ArrayList<>();
    for (JspPropertyGroup group : descriptor.xml.getJspPropertyGroups()) {
      if (group.getUrlPatterns().stream().anyMatch(pattern -> matches(pattern, path))) {
        group.getIncludePreludes().forEach(each -> files.add(Page.resolve("/", each)));
        group.getIncludeCodas().forEach(each -> files.add(Page.resolve("/", each)));
      }
    }
    return files;
  }

  private static boolean matches(String pattern, String path) {
    String[] ends = pattern.split("\\*", 2);
    return ends.length == 1
        ? pattern.equals(path)
        : path.startsWith(ends[0]) && path.endsWith(ends[1]);
  }

  private void require(Page page, String source) throws Exception {
    String file = page.path.substring(1);
    List<String> names = new ArrayList<>(page.imports);
    names.addAll(page.classes);
    JavaText code = page.code();
    variables.addAll(page.variables);
    variables.addAll(code.variables());
    for (String name : code.qualifiedNames()) {
      if (!variables.contains(name.substring(0, name.indexOf('.')))) {
        names.add(name);
      }
    }
    if (!page.isOpen) {
      for (String name : code.simpleNames()) {
        names.add(imported(name, page));
      }
    }
    for (String name : names) {
      String type = name == null ? null : classIn(name);
      if (type != null) {
        entries.require(type, file, source);
      }
    }
    for (Map.Entry<String, String> taglib : page.taglibs.entrySet()) {
      requireTaglib(page, taglib.getKey() + ":", taglib.getValue(), source);
    }
  }

  /** The class that a name without a package means through an import of a whole one, or null. */
  private String imported(String name, Page page) throws Exception {
    boolean isConstant = name.chars().noneMatch(Character::isLowerCase);
    if (isConstant || variables.contains(name)) {
      return null;
    }
    List<String> packages = new ArrayList<>();
    for (String each : page.imports) {
      if (each.endsWith("." + name) || each.endsWith(".*") && classIn(each) != null) {
        return null; // It is imported by name, or may be a member of an imported class.
      } else if (each.endsWith(".*")) {
        packages.add(each.substring(0, each.length() - 1));
      }
    }
    List<String> all = new ArrayList<>(packages);
    all.addAll(usualImports);
    for (String each : all) {
      if (has(each + name)) {
        return each + name;
      }
    }
    // It is in none of them. The likeliest is a package of which nothing at all is here.
    packages.removeIf(each -> each.startsWith("java."));
    for (String each : packages) {
      if (webapp.loader().getResource(each.replace('.', '/')) == null) {
        return each + name;
      }
    }
    return packages.isEmpty() ? null : packages.get(0) + name;
  }

  /** The outermost class in a name such as {@code java.util.Map.Entry}, or null if it has none. */
  private String classIn(String name) throws Exception {
    String[] segments = name.split("\\.");
    String guess = null;
    String prefix = segments.length == 0 ? "" : segments[0];
    if (!prefix.matches("[a-z]\\w*")) {
      return null;
    }
    for (int i = 1; i < segments.length && segments[i].matches("(?U)[\\w$]+"); i++) {
      prefix += "." + segments[i];
      if (has(prefix)) {
        return prefix;
      }
      if (guess == null && Character.isUpperCase(segments[i].charAt(0))) {
        guess = prefix;
      }
    }
    return name.endsWith(".*") ? null : guess;
  }

  /** As Jasper's compiler, this looks for the file. */
  private boolean has(String name) throws Exception {
    if (!present.containsKey(name)) {
      present.put(name, webapp.loader().getResource(name.replace('.', '/') + ".class") != null);
    }
    return present.get(name);
  }

  private void requireTaglib(Page page, String prefix, String uri, String source) throws Exception {
    List<String> names = new ArrayList<>();
    for (String name : page.tagsAndFunctions) {
      if (name.startsWith(prefix)) {
        names.add(name.substring(prefix.length()));
      }
    }
    if (uri.startsWith(Page.TAG_FOLDER)) {
      for (String name : names) {
        String path = Page.resolve("/", uri.substring(Page.TAG_FOLDER.length()) + "/" + name);
        requireTagFile(path + ".tag", webapp::read, content.location);
        requireTagFile(path + ".tagx", webapp::read, content.location);
      }
      return;
    }
    Library library = libraries.find(uri, page);
    if (library != null) {
      requireLibrary(library, names);
    } else if (page.required.contains(uri) && libraries.areAllKnown()) {
      if (uri.contains(":") || source.equals(content.location)) {
        unknownUris.putIfAbsent(uri, page.path.substring(1));
      }
    }
  }

  private void requireLibrary(Library library, List<String> names) throws Exception {
    if (used.add(library)) { // Jasper makes these for the directive alone.
      for (String name : library.texts("validator-class", "tei-class", "teiclass")) {
        entries.require(name, library.path, library.source);
      }
    }
    for (String name : names) {
      String type = library.part(name, "tag-class", "tagclass", "function-class");
      if (type != null) {
        entries.require(type, library.path, library.source);
      }
      String handler = library.part(name, "tag-class", "tagclass");
      if (handler != null && entries.file(handler) != null) {
        entries.add(handler);
      }
      String file = library.part(name, "path");
      if (file != null) {
        requireTagFile(Page.resolve("/", file), library.files, library.source);
      }
    }
  }

  private void requireTagFile(String path, Page.Files files, String source) throws Exception {
    if (tagFiles.add(source + path)) {
      require(new Page(path, files, Collections.emptyList()), source);
    }
  }
}

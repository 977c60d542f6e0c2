package wholoaded.probe.boot;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import wholoaded.probe.files.Root;
import wholoaded.probe.scan.ClassFile;
import wholoaded.probe.scan.EntryPoints;

/** The application's own classes, and the auto-configurations that Spring Boot would apply. */
final class BootEntryPoints {
  private static final String PACKAGE = "org.springframework.boot.autoconfigure.";
  private static final String IMPORTS = "META-INF/spring/" + PACKAGE + "AutoConfiguration.imports";
  private static final String[] ENABLERS = {"SpringBootApplication", "EnableAutoConfiguration"};
  private static final Pattern SETTINGS =
      Pattern.compile("(config/)?application[^/]*\\.(properties|ya?ml)");

  private final EntryPoints entries;
  private final Conditions conditions;
  private final Root archive;

  /** The configurations that are added already, or that the application turns off. */
  private final Set<String> settled = new HashSet<>();

  private boolean autoConfigures;

  BootEntryPoints(EntryPoints entries, ClassLoader loader, Root archive) {
    this.entries = entries;
    this.archive = archive;
    conditions = new Conditions(loader);
  }

  void find(String startClass) throws IOException {
    entries.addOwn(startClass);
    entries.addMethod(startClass, "main");
    // Spring scans the start class's package, so a jar with classes there is a module of its own.
    String home = startClass.substring(0, startClass.lastIndexOf('.') + 1);
    ClassFile start = entries.file(startClass);
    for (ClassFile file : entries.files()) {
      boolean isOwn =
          file.source.endsWith("-INF/classes")
              || start != null && file.source.equals(start.source)
              || !home.isEmpty() && file.name.startsWith(home);
      if (isOwn && appliesWithItsOuterClasses(file.name)) {
        addOwn(file);
      }
    }
    if (autoConfigures) {
      String settings = settings();
      for (String name : autoConfigurations()) {
        if (!settings.contains(name)) { // They name one only to exclude it.
          addConfiguration(name);
        }
      }
    }
  }

  private void addOwn(ClassFile file) {
    entries.addOwn(file);
    Annotated type = read(file.name);
    for (String enabler : ENABLERS) {
      autoConfigures |= type.has(enabler);
      settled.addAll(type.values(enabler, "exclude", "excludeName"));
    }
  }

  private boolean appliesWithItsOuterClasses(String name) {
    int nested = name.lastIndexOf('$');
    return conditions.holdForClasses(read(name))
        && (nested < 0 || appliesWithItsOuterClasses(name.substring(0, nested)));
  }

  /** Spring makes it, calls its bean methods, and goes on to what it holds and imports. */
  private void addConfiguration(String name) {
    Annotated type = read(name);
    if (!settled.add(name) || entries.file(name) == null || !conditions.holdByDefault(type)) {
      return;
    }
    entries.addInspected(name);
    entries.addMethod(name, "<init>");
    type.methods.forEach(
        (method, annotated) -> {
          if (annotated.has("Bean") && conditions.holdByDefault(annotated)) {
            entries.addMethod(name, method);
          }
        });
    List<String> further = new ArrayList<>(type.memberClasses);
    further.addAll(type.values("Import", "value"));
    further.stream()
        .filter(each -> read(each).has("Configuration"))
        .forEach(this::addConfiguration);
  }

  private Set<String> autoConfigurations() throws IOException {
    Set<String> names = new TreeSet<>();
    for (Root root : entries.roots) {
      for (String line : root.text(IMPORTS).split("\\R")) {
        names.add(line.replaceFirst("#.*", "").trim());
      }
      byte[] factories = root.read("META-INF/spring.factories");
      if (factories != null && archive.header("Spring-Boot-Version").startsWith("2.")) {
        Properties lists = new Properties();
        lists.load(new ByteArrayInputStream(factories));
        String listed = lists.getProperty(PACKAGE + "EnableAutoConfiguration", "");
        Collections.addAll(names, listed.trim().split("\\s*,\\s*"));
      }
    }
    return names;
  }

  /** All that the application's own settings say. */
  private String settings() throws IOException {
    StringBuilder all = new StringBuilder();
    for (Root root : entries.roots) {
      for (String path : root.resources()) {
        all.append(SETTINGS.matcher(path).matches() ? root.text(path) : "");
      }
    }
    return all.toString();
  }

  /** Of the copy that won. Without one, it has no annotations. */
  private Annotated read(String name) {
    ClassFile file = entries.file(name);
    for (Root root : file == null ? Collections.<Root>emptyList() : entries.roots) {
      byte[] bytes = root.isAt(file.source) ? root.read(name.replace('.', '/') + ".class") : null;
      if (bytes != null) {
        return Annotated.read(name, bytes);
      }
    }
    return new Annotated();
  }
}

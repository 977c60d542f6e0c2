package wholoaded.probe.tomcat;

import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import wholoaded.probe.files.Root;
import wholoaded.probe.scan.Effect;
import wholoaded.probe.scan.EntryPoints;
import wholoaded.probe.scan.ScannedUnit;
import wholoaded.probe.scan.index.ClassFile;

/** Finds what a webapp declares with javax where Tomcat looks for jakarta, and the reverse. */
final class IgnoredAnnotations {
  private static final String KIND = "ignored-annotation";
  private static final String PRE_DESTROY = ".annotation.PreDestroy";
  private static final List<String> OF_MEMBERS =
      Arrays.asList(".annotation.PostConstruct", PRE_DESTROY, ".annotation.Resource");

  private final ScannedUnit scanned;
  private final EntryPoints entries;
  private final WebDescriptor descriptor;
  private final Set<String> components;
  private final String ee;
  private final String other;
  private final Collection<ClassFile> files;
  private final Map<String, Boolean> named = new HashMap<>();

  /** {@code components} are the classes that Tomcat makes, and {@code ee} is its namespace. */
  IgnoredAnnotations(
      ScannedUnit scanned, WebDescriptor descriptor, Set<String> components, String ee) {
    this.scanned = scanned;
    this.descriptor = descriptor;
    this.components = components;
    this.ee = ee;
    entries = scanned.entries;
    other = ee.equals("javax") ? "jakarta" : "javax";
    files = entries.files();
  }

  void report() {
    Set<String> made = withSuperclasses(components);
    for (ClassFile file : files) {
      if (!scanned.loads(file.name)) {
        continue; // That is a finding of its own.
      }
      for (String annotation : WebappEntryPoints.ANNOTATIONS) {
        if (file.hasAnnotation(other + annotation)) {
          component(file, annotation);
        }
      }
      for (String annotation : OF_MEMBERS) {
        if (file.hasMemberAnnotation(other + annotation)) {
          member(file, annotation, made.contains(file.name));
        }
      }
    }
    for (Root root : entries.roots) {
      if (descriptor.initializes(root) && initializers(ee, root).isEmpty()) {
        for (String name : initializers(other, root)) {
          initializer(name, root);
        }
      }
    }
  }

  private void component(ClassFile file, String annotation) {
    if (components.contains(file.name) || !descriptor.scans(file.source)) {
      return;
    }
    boolean mayBeRegistered = scanned.names(file.name) != null || isLiteral(file.name);
    Effect unregistered = entries.isOwn(file) ? Effect.FAILURE : Effect.LOSS;
    scanned.report(
        KIND,
        mayBeRegistered ? Effect.HAZARD : unregistered,
        file.name,
        "Tomcat ignores @" + other + annotation,
        "So it never starts " + file.name + ". Use @" + ee + annotation + ".");
  }

  /** Whether another of the application's own classes names this one. */
  private boolean isLiteral(String name) {
    return files.stream()
        .filter(file -> entries.isOwn(file) && !file.name.startsWith(name))
        .anyMatch(file -> Texts.has(bytes(file), name.replace('.', '/')));
  }

  private void member(ClassFile file, String annotation, boolean isMadeByTomcat) {
    if (isMadeByTomcat ? !descriptor.injects() : !entries.isOwn(file)) {
      return;
    }
    // A framework finds an annotation by reflection, so it names it and needs its class.
    boolean isHonoured = scanned.type(other + annotation) != null && isNamed(other + annotation);
    if (!isMadeByTomcat && (isHonoured || !isNamed(ee + annotation))) {
      return;
    }
    Annotations found = new Annotations(bytes(file));
    Set<String> members = found.membersWith(other + annotation);
    members.removeAll(found.membersWith(ee + annotation));
    members.remove(descriptor.xml.getPostConstructMethods().getOrDefault(file.name, ""));
    members.remove(descriptor.xml.getPreDestroyMethods().getOrDefault(file.name, ""));
    members.removeIf(member -> scanned.calls(file.name, member) != null);
    if (members.isEmpty()) {
      return;
    }
    boolean isSure =
        isMadeByTomcat && entries.isOwn(file) && !isHonoured && !annotation.equals(PRE_DESTROY);
    scanned.report(
        KIND,
        isSure ? Effect.FAILURE : Effect.LOSS,
        file.name,
        (isMadeByTomcat ? "Tomcat ignores @" : "No library acts on @") + other + annotation,
        String.format(
            "So %s.%s is never %s. Use @%s.",
            file.name,
            members.iterator().next(),
            annotation.endsWith("Resource") ? "injected" : "called",
            ee + annotation));
  }

  private boolean isNamed(String name) {
    return named.computeIfAbsent(name, unused -> scanned.names(name) != null);
  }

  private List<String> initializers(String namespace, Root root) {
    return entries.providers(
        namespace + WebappEntryPoints.INITIALIZER, Collections.singleton(root));
  }

  /** Many a library has one that the application can do without. */
  private void initializer(String name, Root root) {
    ClassFile file = entries.file(name);
    if (file == null) {
      return;
    }
    String waiting = entries.isOwn(file) ? name : handledBy(file);
    scanned.report(
        KIND,
        waiting != null ? Effect.FAILURE : Effect.HARMLESS,
        name,
        "Tomcat ignores a " + other + WebappEntryPoints.INITIALIZER,
        String.format(
            "So it never starts %s. Use a version of %s that is built for %s.",
            waiting != null ? waiting : name, root.location, ee));
  }

  /** One of the application's own classes that this initializer is there to start, or null. */
  private String handledBy(ClassFile initializer) {
    Annotations found = new Annotations(bytes(initializer));
    for (String handled : found.classesIn(other + ".servlet.annotation.HandlesTypes")) {
      Class<?> wanted = scanned.type(handled);
      if (wanted == null || isHandledAnyway(handled)) {
        continue;
      }
      for (ClassFile file : files) {
        Class<?> type = entries.isOwn(file) ? scanned.type(file.name) : null;
        if (type != null && type != wanted && wanted.isAssignableFrom(type)) {
          return file.name;
        }
      }
    }
    return null;
  }

  /** Whether an initializer that Tomcat does run asks for that type too. */
  private boolean isHandledAnyway(String handled) {
    for (String name : entries.providers(ee + WebappEntryPoints.INITIALIZER)) {
      ClassFile file = entries.file(name);
      Annotations found = new Annotations(file == null ? null : bytes(file));
      if (found.classesIn(ee + ".servlet.annotation.HandlesTypes").contains(handled)) {
        return true;
      }
    }
    return false;
  }

  private Set<String> withSuperclasses(Set<String> names) {
    Set<String> all = new HashSet<>();
    for (String name : names) {
      for (Class<?> each = scanned.type(name); each != null; each = each.getSuperclass()) {
        all.add(each.getName());
      }
    }
    return all;
  }

  private byte[] bytes(ClassFile file) {
    return Texts.classFile(entries, file);
  }
}

package wholoaded.probe.jvm;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import wholoaded.probe.files.Jdk;
import wholoaded.probe.files.Root;
import wholoaded.probe.scan.EntryPoints;
import wholoaded.probe.scan.index.ClassFile;

/** Tells which jars of a class path are the application. Many libraries have a main method too. */
final class Programs {
  private static final String MAIN = "main([Ljava/lang/String;)V";
  private static final String SHORT_MAIN = "main()V";
  private static final int MOST_NAMED = 5;

  /** The likeliest comes last. Those that are equal are all chosen. */
  private static final Comparator<Jar> LIKELIHOOD =
      comparing((Jar jar) -> !jar.isUsed)
          .thenComparing(jar -> !jar.isLibrary)
          .thenComparing(jar -> jar.isDeclared)
          .thenComparing(jar -> jar.isDeclared ? 0 : jar.uses.size());

  private final EntryPoints entries;
  private final List<Jar> jars = new ArrayList<>();

  /** A jar or a class folder. */
  private static final class Jar {
    final Root root;
    final Set<String> mains = new TreeSet<>();
    final Set<Jar> uses = new HashSet<>();

    /** It has a Main-Class, or is a folder: a library comes neither way as a rule. */
    final boolean isDeclared;

    /** It is made for others to use: it exports packages, or provides a service of the JDK's. */
    final boolean isLibrary;

    /** Another jar needs it, and it does not need that one. */
    boolean isUsed;

    Jar(Root root) throws IOException {
      this.root = root;
      isDeclared = !root.header("Main-Class").isEmpty() || new File(root.location).isDirectory();
      isLibrary =
          !root.header("Export-Package").isEmpty()
              || !root.entries("META-INF/services/java").isEmpty();
    }

    boolean mayBeProgram() {
      return !mains.isEmpty() && (isDeclared ? !isUsed || !isLibrary : !isUsed && !isLibrary);
    }
  }

  Programs(EntryPoints entries) throws IOException {
    this.entries = entries;
    for (Root root : entries.roots) {
      jars.add(new Jar(root));
    }
  }

  /** {@code firstIsProgram} leaves no choice: the user has made it. */
  void addChosen(boolean firstIsProgram, boolean firstIsNamed) {
    findMains();
    List<Jar> chosen = firstIsProgram ? jars.subList(0, 1) : likeliest();
    for (Jar jar : chosen) {
      for (String name : jar.mains) {
        if (firstIsProgram || !jar.isLibrary) {
          entries.addOwn(name);
        } else {
          entries.add(name);
        }
        entries.programs.add(name);
        entries.addMethod(name, "main");
        if (!hasStaticMain(name)) {
          entries.addMethod(name, "<init>");
        }
      }
      entries.add(jar.root.header("Launcher-Agent-Class"));
    }
    Jar first = jars.isEmpty() ? null : jars.get(0);
    if (firstIsNamed && first != null && entries.programs.isEmpty() && !first.isUsed) {
      entries.addLibrary(first.root);
      entries.notes.add(
          "Took " + first.root.location + " for your own library, and all its code for in use.");
    }
    note(chosen);
  }

  private void findMains() {
    for (Jar jar : jars) {
      String declared = jar.root.header("Main-Class").replace('/', '.');
      if (!declared.isEmpty()) {
        jar.mains.add(declared);
      }
    }
    for (ClassFile file : entries.files()) {
      Jar holder = canBeLaunched(file) ? at(file.source) : null;
      if (holder != null && holder.root.header("Main-Class").isEmpty()) {
        holder.mains.add(file.name);
      }
    }
  }

  /** Since Java 25, main may lack its parameter, and need be neither static nor public. */
  private boolean canBeLaunched(ClassFile file) {
    if (Jdk.RELEASE < 25) {
      return file.declares(MAIN) && Modifier.isStatic(file.accessOf(MAIN));
    }
    for (ClassFile each : lineage(file)) {
      for (String main : new String[] {MAIN, SHORT_MAIN}) {
        if (each.declares(main) && !Modifier.isPrivate(each.accessOf(main))) {
          return Modifier.isStatic(each.accessOf(main)) ? each == file : file.declares("<init>()V");
        }
      }
    }
    return false;
  }

  private boolean hasStaticMain(String name) {
    for (String main : new String[] {MAIN, SHORT_MAIN}) {
      for (ClassFile each : lineage(entries.file(name))) {
        if (each.declares(main)) {
          return Modifier.isStatic(each.accessOf(main));
        }
      }
    }
    return false;
  }

  /** The class and those of its superclasses that are on the class path. */
  private List<ClassFile> lineage(ClassFile file) {
    List<ClassFile> lineage = new ArrayList<>();
    for (ClassFile each = file; each != null && !lineage.contains(each); ) {
      lineage.add(each);
      each = entries.file(each.parent());
    }
    return lineage;
  }

  private List<Jar> likeliest() {
    findUses();
    List<Jar> candidates = jars.stream().filter(Jar::mayBeProgram).collect(toList());
    if (!candidates.isEmpty()) {
      Jar best = Collections.max(candidates, LIKELIHOOD);
      candidates.removeIf(jar -> LIKELIHOOD.compare(jar, best) < 0);
    }
    return candidates;
  }

  private void findUses() {
    Map<String, Jar> bySource = new HashMap<>();
    for (ClassFile file : entries.files()) {
      Jar user = bySource.computeIfAbsent(file.source, this::at);
      for (String name : file.uses()) {
        ClassFile used = entries.file(name);
        if (user != null && used != null && !used.source.equals(file.source)) {
          user.uses.add(bySource.computeIfAbsent(used.source, this::at));
        }
      }
    }
    for (Jar jar : jars) {
      for (String name : jar.root.header("Class-Path").split(" +")) {
        jar.uses.add(at(new File(jar.root.folderName(), name).toPath().normalize().toString()));
      }
      jar.uses.remove(null);
    }
    for (Jar jar : jars) {
      jar.isUsed =
          jars.stream().anyMatch(each -> each.uses.contains(jar) && !jar.uses.contains(each));
    }
  }

  private Jar at(String source) {
    return jars.stream().filter(jar -> jar.root.isAt(source)).findFirst().orElse(null);
  }

  private void note(List<Jar> chosen) {
    for (Jar jar : chosen) {
      if (!jar.mains.isEmpty()) {
        String names = jar.mains.stream().limit(MOST_NAMED).collect(joining(", "));
        String more =
            jar.mains.size() > MOST_NAMED
                ? " and " + (jar.mains.size() - MOST_NAMED) + " more"
                : "";
        entries.notes.add(
            "Took " + names + more + " in " + jar.root.location + " for the program.");
      }
    }
    String others =
        jars.stream()
            .filter(jar -> !chosen.contains(jar) && !jar.root.header("Main-Class").isEmpty())
            .filter(Jar::mayBeProgram)
            .map(jar -> jar.root.location)
            .collect(joining(", "));
    if (!others.isEmpty()) {
      entries.notes.add(
          "Passed over the Main-Class of "
              + others
              + ". To choose a jar, give it before its folder.");
    }
  }
}

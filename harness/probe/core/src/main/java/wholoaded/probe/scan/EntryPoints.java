package wholoaded.probe.scan;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import wholoaded.probe.files.Root;
import wholoaded.probe.files.Xml;
import wholoaded.probe.scan.index.ClassFile;
import wholoaded.probe.scan.link.Fault;
import wholoaded.probe.scan.link.JavaType;
import wholoaded.probe.scan.link.View;
import wholoaded.probe.scan.reach.Faults;
import wholoaded.probe.scan.reach.Reach;
import wholoaded.probe.scan.reach.Services;

/** The classes of a unit that its runtime would call. The runtime's host says which they are. */
public final class EntryPoints {
  /** The unit's jars and folders, in the order of its path. */
  public final List<Root> roots;

  public final Set<String> classes = new TreeSet<>();

  /** Those of them whose inherited methods the runtime calls too, as it does a servlet's. */
  final Set<String> called = new HashSet<>();

  /** Those of them that are started by the {@code java} command, and not by the runtime. */
  public final Set<String> programs = new TreeSet<>();

  /** By entry class: the names of further methods that the runtime calls. */
  public final Map<String, Set<String>> methods = new HashMap<>();

  /** The sources of the application's own code, as opposed to its libraries'. */
  public final Set<String> ownCode = new HashSet<>();

  /** The makers of its own entry classes, such as com.acme. */
  private final Set<String> makers = new HashSet<>();

  /** Its own pages and descriptors that name a class which does not load. */
  public final Set<String> ownFiles = new HashSet<>();

  /** What could not be read, for the report. */
  public final List<String> notes = new ArrayList<>();

  private final View view;
  private final Faults faults;

  /** The packages below which many unrelated projects lie, such as org.apache. */
  private final Set<String> umbrellas;

  EntryPoints(View view, List<Root> roots, Faults faults, Set<String> umbrellas) {
    this.umbrellas = umbrellas;
    this.faults = faults;
    this.view = view;
    this.roots = roots;
  }

  /** Adds a class that the runtime makes and calls. */
  public void add(String name) {
    if (!name.isEmpty()) {
      classes.add(name);
      called.add(name);
    }
  }

  /** The same, and takes all that shares its jar or folder for the application's own code. */
  public void addOwn(String name) {
    add(name);
    if (file(name) != null) {
      addOwn(file(name));
    }
  }

  /** Adds a class of the application's own, of which it is not known who calls it. */
  public void addOwn(ClassFile file) {
    classes.add(file.name);
    ownCode.add(file.source);
    makers.add(makerOf(file.name));
  }

  /** Takes a jar's classes for the application's own, though no one of them is known to be run. */
  public void addLibrary(Root root) {
    Map<String, Integer> sizes = new TreeMap<>();
    for (ClassFile file : files()) {
      if (root.isAt(file.source)) {
        ownCode.add(file.source);
        sizes.merge(makerOf(file.name), 1, Integer::sum);
      }
    }
    sizes.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .ifPresent(each -> makers.add(each.getKey()));
  }

  /** Says that an entry class's methods of this name are called, even if inherited or private. */
  public void addMethod(String name, String method) {
    methods.computeIfAbsent(name, unused -> new HashSet<>()).add(method);
  }

  /** Says that the application's own implementations of an interface are made and called. */
  public void addImplementations(String name) {
    JavaType service = view.type(name);
    if (service == null || !service.isInterface() || file(name) == null) {
      return;
    }
    for (ClassFile file : files()) {
      JavaType type = isOwn(file) ? view.type(file.name) : null;
      if (type != null && service.isAssignableFrom(type)) {
        for (String member : file(name).abstractMethods) {
          addMethod(file.name, member.substring(0, member.indexOf('(')));
        }
      }
    }
  }

  /** A class that has to load because {@code file}, a path in {@code source}, names it. */
  public void require(String name, String file, String source) {
    if (view.type(name) == null) {
      Fault fault = Fault.ofName(name, (Throwable) view.ask(name));
      faults.record(fault, Reach.SURE, file, source);
      if (!source.endsWith(".jar") || ownCode.contains(source)) {
        ownFiles.add(file);
      }
    }
  }

  public boolean isOwn(ClassFile file) {
    return ownCode.contains(file.source) && !isCopiedIn(file);
  }

  /** Whether it is another maker's class, as those are that a build shades into a program's jar. */
  private boolean isCopiedIn(ClassFile file) {
    String maker = makerOf(file.name);
    return file.source.endsWith(".jar") && !maker.isEmpty() && !makers.contains(maker);
  }

  /** The first two parts of its package, or more below an umbrella. Empty if it has only one. */
  private String makerOf(String name) {
    int end = name.indexOf('.', name.indexOf('.') + 1);
    while (end >= 0
        && umbrellas.contains(name.substring(0, end))
        && name.indexOf('.', end + 1) > 0) {
      end = name.indexOf('.', end + 1);
    }
    return end < 0 ? "" : name.substring(0, end);
  }

  /** The unit's own classes that won, in the order of their names. */
  public Collection<ClassFile> files() {
    return view.files;
  }

  /** One of those, or null. */
  public ClassFile file(String name) {
    return view.own.get(name);
  }

  /** The providers that the unit's own jars list for a service. */
  public List<String> providers(String service) {
    return providers(service, roots);
  }

  /** The providers that these jars list. */
  public List<String> providers(String service, Collection<Root> listers) {
    List<String> providers = new ArrayList<>();
    for (Root root : listers) {
      providers.addAll(Services.lines(root, "META-INF/services/" + service));
    }
    return providers;
  }

  /** The elements of these names in a descriptor. One that cannot be read is noted. */
  public List<Xml> elements(Root root, String path, String... names) {
    byte[] document = root.read(path);
    try {
      return document == null ? Collections.emptyList() : Xml.parse(document).all(names);
    } catch (IOException e) {
      notes.add("Could not read " + root.below(path) + ": " + e.getMessage());
      return Collections.emptyList();
    }
  }
}

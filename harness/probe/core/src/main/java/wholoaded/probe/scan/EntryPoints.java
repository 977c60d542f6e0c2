package wholoaded.probe.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import wholoaded.probe.files.Root;
import wholoaded.probe.files.Xml;

/** The classes of a unit that its runtime would call. The runtime's host says which they are. */
public final class EntryPoints {
  /** Fills in the entry points of one unit. */
  public interface Finder {
    void find(EntryPoints entries) throws Exception;
  }

  /** The unit's jars and folders, in the order of its path. */
  public final List<Root> roots;

  final Set<String> classes = new TreeSet<>();

  /** The sources of the application's own code, as opposed to its libraries'. */
  final Set<String> ownCode = new HashSet<>();

  final List<String> notes = new ArrayList<>();
  private final View view;

  EntryPoints(View view, List<Root> roots) {
    this.view = view;
    this.roots = roots;
  }

  public void add(String name) {
    if (!name.isEmpty()) {
      classes.add(name);
    }
  }

  /** Adds a class, and takes all that shares its jar or folder for the application's own code. */
  public void addOwn(String name) {
    add(name);
    if (file(name) != null) {
      ownCode.add(file(name).source);
    }
  }

  /** The unit's own classes that won. */
  public Collection<ClassFile> files() {
    return view.own.values();
  }

  /** One of those, or null. */
  public ClassFile file(String name) {
    return view.own.get(name);
  }

  /** The providers that the unit's own jars list for a service. */
  public List<String> providers(String service) {
    List<String> providers = new ArrayList<>();
    for (Root root : roots) {
      byte[] list = root.read("META-INF/services/" + service);
      if (list != null) {
        for (String line : new String(list, UTF_8).replace("\uFEFF", "").split("\\R")) {
          providers.add(line.replaceFirst("#.*", "").trim());
        }
      }
    }
    providers.removeIf(String::isEmpty);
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

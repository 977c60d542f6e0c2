package wholoaded.probe.scan.reach;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.json.JSONArray;
import org.json.JSONObject;
import wholoaded.probe.files.Root;
import wholoaded.probe.inspect.Thrown;
import wholoaded.probe.scan.EntryPoints;
import wholoaded.probe.scan.index.ClassFile;
import wholoaded.probe.scan.index.Reference;
import wholoaded.probe.scan.index.Reference.Kind;
import wholoaded.probe.scan.link.Fault;
import wholoaded.probe.scan.link.JavaType;
import wholoaded.probe.scan.link.View;

/** The classes that the files in a unit's jars list: for ServiceLoader, and for frameworks. */
public final class Services {
  private static final String FOLDER = "META-INF/services/";

  /** Where libraries and applications keep settings, which may name classes to load. */
  private static final Pattern SETTINGS =
      Pattern.compile("(META-INF/)?[^/]+\\.(xml|properties|ya?ml)|META-INF/([^/.]+/)+[^/.]+");

  private final View view;
  private final Conventions conventions;

  /** By service: each provider, with the first root that lists it. */
  private final Map<String, Map<String, Root>> providers = new TreeMap<>();

  /** The lists of frameworks. */
  public final List<ClassList> lists = new ArrayList<>();

  /** By the type that they are listed under, the classes in those lists. */
  private final Map<String, Set<String>> listed = new HashMap<>();

  /** The unit's classes that other settings name. */
  private final Set<String> mentioned = new TreeSet<>();

  private final Map<String, Use> lookups = new TreeMap<>();
  private final Set<String> takesFirst = new TreeSet<>();

  public Services(View view, List<Root> roots, Conventions conventions) throws IOException {
    this.view = view;
    this.conventions = conventions;
    for (Root root : roots) {
      for (String path : root.resources()) {
        if (path.startsWith(FOLDER) && ClassList.isAName(path.substring(FOLDER.length()))) {
          Map<String, Root> known =
              providers.computeIfAbsent(
                  path.substring(FOLDER.length()), unused -> new LinkedHashMap<>());
          lines(root, path).forEach(name -> known.putIfAbsent(name, root));
        } else if (!addLists(root, path) && SETTINGS.matcher(path).matches()) {
          String text = String.join("\n", lines(root, path));
          ClassList.namesIn(text).stream().filter(view.own::containsKey).forEach(mentioned::add);
        }
      }
    }
  }

  private boolean addLists(Root root, String path) throws IOException {
    List<ClassList> found = ClassList.in(root, path, conventions.lists, view);
    for (ClassList list : found) {
      if (!list.needsASwitch()) {
        listed.computeIfAbsent(list.key, unused -> new TreeSet<>()).addAll(list.names);
      }
    }
    return lists.addAll(found);
  }

  /** Without comments and empty lines. */
  public static List<String> lines(Root root, String path) {
    byte[] content = root.read(path);
    List<String> lines = new ArrayList<>();
    for (String line : content == null ? new String[0] : new String(content, UTF_8).split("\\R")) {
      lines.add(line.replaceFirst("#.*", "").trim());
    }
    lines.removeIf(String::isEmpty);
    return lines;
  }

  public Collection<String> providersOf(String service) {
    return providers.getOrDefault(service, Collections.emptyMap()).keySet();
  }

  /** With those that frameworks list under its name. The service may be null. */
  Collection<String> everyProviderOf(String service) {
    if (service == null || !providers.containsKey(service) && !listed.containsKey(service)) {
      return Collections.emptySet();
    }
    Set<String> all = new LinkedHashSet<>(providersOf(service));
    all.addAll(listed.getOrDefault(service, Collections.emptySet()));
    return all;
  }

  /** The classes that something other than the unit's code may load. */
  Set<String> configured() {
    Set<String> names = new TreeSet<>(mentioned);
    listed.values().forEach(names::addAll);
    providers.forEach(
        (service, known) -> {
          if (!view.own.containsKey(service) && view.type(service) != null) {
            names.addAll(known.keySet());
          }
        });
    return names;
  }

  /** A framework's list is as good as code that names the class. */
  public void checkLists(Faults faults, EntryPoints entries, Frameworks frameworks) {
    for (ClassList list : lists) {
      for (String name : list.isRead ? list.names : Collections.<String>emptyList()) {
        // Of a class that is there, the framework first reads the conditions.
        boolean isAbsent = view.ask(name) instanceof ClassNotFoundException;
        boolean isMet =
            list.needsASwitch()
                ? isAbsent && list.isApplied && frameworks.applied.contains(name)
                : entries.ownCode.contains(list.root.location);
        if (view.type(name) == null) {
          Fault fault = Fault.ofName(name, (Throwable) view.ask(name));
          faults.record(fault, isMet ? Reach.SURE : Reach.UNUSED, list.path, list.root.location);
        }
      }
    }
  }

  /** By class, the file that lists it in vain, since its framework no longer reads it there. */
  public JSONArray unread(Frameworks frameworks) {
    JSONArray unread = new JSONArray();
    for (ClassList list : lists) {
      for (String name : list.isRead ? Collections.<String>emptyList() : list.names) {
        if (!frameworks.applied.contains(name) && view.type(name) != null) {
          unread.put(
              new JSONObject()
                  .put("name", name)
                  .put("source", list.root.location)
                  .put("path", list.path)
                  .put("instead", list.form.get("replaced_by")));
        }
      }
    }
    return unread;
  }

  /** The service whose providers a static method looks for on its caller's behalf, or null. */
  String soughtBy(Reference call) {
    return isFactory(call) ? call.owner : conventions.serviceBehind(call.owner);
  }

  /** Where the uses of a reference are recorded if it looks for providers, or else null. */
  public Use lookupBy(Reference reference) {
    if (reference.kind == Kind.FIRST_SERVICE) {
      takesFirst.add(reference.owner);
    }
    String service = reference.isLookup() ? reference.owner : null;
    if (reference.kind == Kind.STATIC) {
      service = soughtBy(reference);
    }
    return service == null ? null : lookups.computeIfAbsent(service, unused -> new Use());
  }

  /** As {@code XMLInputFactory.newInstance()} is: a service's own way to find its provider. */
  private boolean isFactory(Reference reference) {
    if (reference.kind != Kind.STATIC || !providers.containsKey(reference.owner)) {
      return false;
    }
    String result = "()L" + reference.owner.replace('.', '/') + ";";
    return reference.member.endsWith(result) && !reference.member.startsWith("newDefault");
  }

  /** The services that have providers or are looked up. Without its type, one is not in use. */
  public JSONArray toJson() throws Exception {
    Set<String> names = new TreeSet<>(providers.keySet());
    names.addAll(lookups.keySet());
    JSONArray services = new JSONArray();
    for (String name : names) {
      JavaType type = view.type(name);
      JSONArray described = new JSONArray();
      for (Map.Entry<String, Root> each :
          providers.getOrDefault(name, Collections.emptyMap()).entrySet()) {
        JSONObject provider =
            new JSONObject().put("name", each.getKey()).put("source", each.getValue().location);
        described.put(type == null ? provider : addProblem(provider, each.getKey(), type));
      }
      Use lookup = lookups.get(name);
      boolean isLookedUp = lookup != null && lookup.reach != null;
      services.put(
          new JSONObject()
              .put("name", name)
              .put("loads", type != null)
              .put("takes_first", takesFirst.contains(name))
              .putOpt("lookup", isLookedUp ? lookup.writeTo(new JSONObject()) : null)
              .put("providers", described));
    }
    return services;
  }

  /** The checks that ServiceLoader makes before it calls the constructor. */
  private JSONObject addProblem(JSONObject provider, String name, JavaType service)
      throws Exception {
    JavaType type = view.type(name);
    if (type == null) {
      Throwable thrown = (Throwable) view.ask(name);
      Fault fault = Fault.ofClass(name, thrown);
      if (!fault.kind.equals(Fault.MISSING_CLASS)) {
        return provider.put("problem", "cannot be loaded: " + Thrown.message(thrown));
      }
      return fault.name.equals(name)
          ? provider.put("problem", "is missing")
          : provider.put("problem", "needs " + fault.name).put("needs", fault.name);
    }
    if (!service.isAssignableFrom(type)) {
      return provider.put("problem", "is not a subtype of " + service.name);
    }
    ClassFile file = view.file(type);
    boolean canBeMade =
        file == null
            || !Modifier.isAbstract(file.access)
                && Modifier.isPublic(file.access & file.accessOf("<init>()V"));
    return canBeMade
        ? provider
        : provider.put("problem", "has no public constructor without parameters");
  }
}

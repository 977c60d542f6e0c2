package wholoaded.probe.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.json.JSONArray;
import org.json.JSONObject;
import wholoaded.probe.files.Root;
import wholoaded.probe.inspect.Thrown;
import wholoaded.probe.scan.Reference.Kind;

/** The classes that the files in a unit's jars list: for ServiceLoader, and for frameworks. */
final class Services {
  private static final String FOLDER = "META-INF/services/";
  private static final Pattern NAME = Pattern.compile("(?<![\\w$])[\\w$]++(\\.[\\w$]++){1,50}");

  /** Where libraries and applications keep settings, which may name classes to load. */
  private static final Pattern SETTINGS =
      Pattern.compile("(META-INF/)?[^/]+\\.(xml|properties|ya?ml)|META-INF/[^/.]+/[^/.]+");

  private final View view;
  private final Conventions conventions;

  /** By service: each provider, with the first root that lists it. */
  private final Map<String, Map<String, Root>> providers = new TreeMap<>();

  /** What frameworks' own lists name, each with the first such file. */
  private final Map<String, String> configured = new TreeMap<>();

  /** The unit's classes that other settings name. */
  private final Set<String> mentioned = new TreeSet<>();

  private final Map<String, Use> lookups = new TreeMap<>();
  private final Set<String> takesFirst = new TreeSet<>();

  Services(View view, List<Root> roots, Conventions conventions) throws IOException {
    this.view = view;
    this.conventions = conventions;
    for (Root root : roots) {
      for (String path : root.resources()) {
        if (path.startsWith(FOLDER) && NAME.matcher(path.substring(FOLDER.length())).matches()) {
          Map<String, Root> listed =
              providers.computeIfAbsent(
                  path.substring(FOLDER.length()), unused -> new LinkedHashMap<>());
          lines(root, path).forEach(name -> listed.putIfAbsent(name, root));
        } else if (conventions.isList(path)) {
          namesIn(root, path).forEach(name -> configured.putIfAbsent(name, root.below(path)));
        } else if (SETTINGS.matcher(path).matches()) {
          namesIn(root, path).stream().filter(view.own::containsKey).forEach(mentioned::add);
        }
      }
    }
  }

  private static List<String> namesIn(Root root, String path) {
    List<String> names = new ArrayList<>();
    for (String line : lines(root, path)) {
      for (Matcher name = NAME.matcher(line); name.find(); ) {
        if (Descriptors.looksLikeAClass(name.group())) {
          names.add(name.group());
        }
      }
    }
    return names;
  }

  /** Without comments and empty lines. */
  static List<String> lines(Root root, String path) {
    byte[] content = root.read(path);
    List<String> lines = new ArrayList<>();
    for (String line : content == null ? new String[0] : new String(content, UTF_8).split("\\R")) {
      lines.add(line.replaceFirst("#.*", "").trim());
    }
    lines.removeIf(String::isEmpty);
    return lines;
  }

  Collection<String> providersOf(String service) {
    return providers.getOrDefault(service, Collections.emptyMap()).keySet();
  }

  /** The classes that something other than the unit's code may load. */
  Set<String> configured() {
    Set<String> names = new TreeSet<>(configured.keySet());
    names.addAll(mentioned);
    providers.forEach(
        (service, listed) -> {
          if (!view.own.containsKey(service) && view.type(service) != null) {
            names.addAll(listed.keySet());
          }
        });
    return names;
  }

  /** A framework's list is as good as code that names the class. */
  void checkConfigured(Faults faults, EntryPoints entries) {
    configured.forEach(
        (name, file) -> {
          if (view.type(name) == null) {
            String source = file.replaceFirst("!?/META-INF/.*", "");
            Evidence evidence =
                entries.ownCode.contains(source)
                    ? Evidence.REACHABLE_IN_OWN_CODE
                    : Evidence.UNGUARDED;
            String path = file.substring(file.lastIndexOf("META-INF/"));
            faults.record(Fault.ofName(name, (Throwable) view.ask(name)), evidence, path, source);
          }
        });
  }

  /** Has the uses of a reference recorded if it makes a ServiceLoader look for providers. */
  void watch(Reference reference) {
    if (reference.kind == Kind.FIRST_SERVICE) {
      takesFirst.add(reference.owner);
    }
    String service = null;
    if (reference.isLookup() || isFactory(reference)) {
      service = reference.owner;
    } else if (reference.kind == Kind.STATIC) {
      service = conventions.serviceBehind(reference.owner);
    }
    if (service != null) {
      reference.watcher = lookups.computeIfAbsent(service, unused -> new Use());
    }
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
  JSONArray toJson() throws Exception {
    Set<String> names = new TreeSet<>(providers.keySet());
    names.addAll(lookups.keySet());
    JSONArray services = new JSONArray();
    for (String name : names) {
      JavaType type = view.type(name);
      JSONArray listed = new JSONArray();
      for (Map.Entry<String, Root> each :
          providers.getOrDefault(name, Collections.emptyMap()).entrySet()) {
        JSONObject provider =
            new JSONObject().put("name", each.getKey()).put("source", each.getValue().location);
        listed.put(type == null ? provider : addProblem(provider, each.getKey(), type));
      }
      Use lookup = lookups.get(name);
      boolean isLookedUp = lookup != null && lookup.evidence != null;
      services.put(
          new JSONObject()
              .put("name", name)
              .put("loads", type != null)
              .put("takes_first", takesFirst.contains(name))
              .putOpt("lookup", isLookedUp ? lookup.writeTo(new JSONObject()) : null)
              .put("providers", listed));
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

package wholoaded.probe.scan;

import java.io.File;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.json.JSONObject;
import wholoaded.probe.files.Jdk;
import wholoaded.probe.inspect.Node;
import wholoaded.probe.inspect.Thrown;
import wholoaded.probe.inspect.Unit;
import wholoaded.probe.scan.index.ClassFile;
import wholoaded.probe.scan.index.Indexes;
import wholoaded.probe.scan.index.Pool;
import wholoaded.probe.scan.index.Reference;
import wholoaded.probe.scan.index.Reference.Kind;
import wholoaded.probe.scan.link.Bodies;
import wholoaded.probe.scan.link.Holdings;
import wholoaded.probe.scan.link.JavaType;
import wholoaded.probe.scan.link.Linker;
import wholoaded.probe.scan.link.LoadedClasses;
import wholoaded.probe.scan.link.OwnClasses;
import wholoaded.probe.scan.link.Parallel;
import wholoaded.probe.scan.link.Rivals;
import wholoaded.probe.scan.link.View;
import wholoaded.probe.scan.reach.Branches;
import wholoaded.probe.scan.reach.CallGraph;
import wholoaded.probe.scan.reach.ConstantCalls;
import wholoaded.probe.scan.reach.Conventions;
import wholoaded.probe.scan.reach.Crossings;
import wholoaded.probe.scan.reach.Faults;
import wholoaded.probe.scan.reach.Frameworks;
import wholoaded.probe.scan.reach.Services;
import wholoaded.probe.scan.reach.Settings;
import wholoaded.probe.scan.reach.Usage;
import wholoaded.probe.scan.reach.Use;

/**
 * Finds out what one unit gets for each class that it holds or names, and checks each reference.
 */
public final class UnitScan {
  /** What a scan needs of the unit's runtime. */
  public interface Runtime {
    void findEntryPoints(EntryPoints entries) throws Exception;

    /** Reports what only this runtime would stumble over. */
    default void check(ScannedUnit unit) throws Exception {}
  }

  /** A unit with fewer classes has them all defined, which then takes little time. */
  private static final int LARGE = 2000;

  private final LoadedClasses loaded;
  private final Crossings crossings;
  private final View view;
  private final int threads;

  /** A bundle is asked in one fixed order, since a question can add a wire. */
  private final int askingThreads;

  private final File indexFolder;
  private final Faults faults = new Faults();

  /** The references of the code that won. */
  private final Set<Reference> references = new LinkedHashSet<>();

  private final Map<Reference, Use> watchers = new HashMap<>();

  private boolean mayPresume = Jdk.RELEASE > 8 && !Boolean.getBoolean("wholoaded.defineAll");

  /** {@code indexFolder} keeps what jars say. It may be null. */
  public UnitScan(
      LoadedClasses loaded, Crossings crossings, Unit unit, int threads, File indexFolder) {
    this.crossings = crossings;
    this.loaded = loaded;
    this.view = new View(loaded, unit);
    this.threads = threads;
    this.askingThreads = unit.rewiresWhenAsked() ? 1 : threads;
    this.indexFolder = indexFolder;
  }

  public JSONObject run(Runtime runtime, Conventions conventions) throws Exception {
    JSONObject reply = scan(runtime, conventions);
    view.release();
    if (!view.hasPresumedWrongly) {
      return reply;
    }
    UnitScan again = new UnitScan(loaded.anew(), crossings, view.unit, threads, indexFolder);
    again.mayPresume = false;
    return again.run(runtime, conventions);
  }

  private JSONObject scan(Runtime runtime, Conventions conventions) throws Exception {
    Node node = loaded.inspector.node(view.unit.key());
    List<Node> above = loaded.inspector.above(node);
    Holdings holdings = new Holdings(node, above, threads);
    JSONObject reply = new JSONObject().put("node", node.id).put("held", holdings.names);
    Object loader = Thrown.attempt(view.unit::loaderToScan);
    if (loader instanceof Throwable) {
      return reply
          .put("no_loader", loaded.toJson(loader))
          .put("libraries", Libraries.describe(holdings.roots, view, faults.sources));
    }
    if (view.unit.isProvided()) {
      return reply;
    }

    Pool pool = Pool.shared();
    OwnClasses own = new OwnClasses(view, holdings, pool, (ClassLoader) loader);
    if (!view.unit.rewritesClasses()) {
      own.index(node.path(), new Indexes(indexFolder), threads);
    }
    boolean isOrdinary = node.isOrdinary && above.stream().allMatch(each -> each.isOrdinary);
    if (mayPresume && isOrdinary && holdings.names.size() >= LARGE) {
      own.presume(threads);
    }
    own.read(askingThreads, threads);
    EntryPoints entries = new EntryPoints(view, node.roots, faults, conventions.umbrellas);
    runtime.findEntryPoints(entries);
    Bodies bodies = new Bodies(view);
    Parallel.forEach(
        view.files, threads, file -> ConstantCalls.addTo(file, entries.isOwn(file), bodies, pool));

    Services services = new Services(view, holdings.roots, conventions);
    SplitPackages packages = new SplitPackages(view, holdings);
    Frameworks frameworks = new Frameworks(view, conventions, bodies, new Settings(node.path()));
    frameworks.apply(services.lists, entries);
    entries.classes.removeIf(
        name -> view.own.containsKey(name) && frameworks.wayTo(view.own.get(name)) == null);
    Branches branches = new Branches(view, entries, bodies);
    CallGraph graph = new CallGraph(view, entries, services, frameworks, branches);
    Usage usage = new Usage(graph, entries);
    Parallel.both(
        askingThreads,
        () -> {
          askForAllThatIsNamed();
          link(holdings, services, packages);
        },
        () -> graph.build(crossings.into((ClassLoader) loader)));
    usage.passOn(crossings);
    services.checkLists(faults, entries, frameworks);
    ScannedUnit scanned = new ScannedUnit(view, references, entries, holdings, usage, services);
    Checks checks = new Checks(view, entries, usage, faults, watchers);
    Parallel.both(askingThreads, () -> runtime.check(scanned), () -> check(holdings, checks));
    // Linking a class can change what loads after it, so that comes last and in a fixed order.
    for (String name : entries.classes) {
      checks.entry(name);
    }
    Parallel.forEach(view.files, askingThreads, checks::verified);
    packages.report(faults, usage);
    // What a report names has been loaded for real.
    Set<String> concerned = new HashSet<>(faults.sources);
    for (String name : faults.subjects()) {
      if (view.own.containsKey(name)) {
        view.real(name);
        concerned.add(view.own.get(name).source);
      }
    }

    reply.put("services", services.toJson());
    return withOutcomes(reply)
        .put("unloadable", unloadable())
        .put("faults", faults.toJson(view, entries, usage))
        .put("unread", services.unread(frameworks))
        .put("hooks", Hooks.of(view, entries, usage))
        .put("findings", scanned.findings())
        .put("copies", holdings.duplicates(view))
        .put("libraries", Libraries.describe(holdings.roots, view, concerned))
        .put("entries", entries.classes)
        .put("programs", entries.programs)
        .put("own_code", new TreeSet<>(entries.ownCode))
        .put("notes", entries.notes);
  }

  /** The classes that load are grouped by loader and source, since there are so many. */
  private JSONObject withOutcomes(JSONObject reply) throws Exception {
    JSONObject threw = new JSONObject();
    JSONObject hashes = new JSONObject();
    Map<String, Map<String, JSONObject>> defined = new HashMap<>();
    for (Map.Entry<String, Object> each : view.outcomes.entrySet()) {
      if (each.getValue() instanceof Throwable) {
        threw.put(each.getKey(), loaded.toJson(each.getValue()));
      } else {
        LoadedClasses.Definition definition = loaded.definition((JavaType) each.getValue());
        defined
            .computeIfAbsent(definition.loader, unused -> new HashMap<>())
            .computeIfAbsent(definition.source, unused -> new JSONObject())
            .put(each.getKey(), definition.checksum);
        hashes.putOpt(each.getKey(), definition.sha256);
      }
    }
    return reply.put("threw", threw).put("defined", defined).put("sha256", hashes);
  }

  /** The source of each class that the unit holds and cannot define. */
  private JSONObject unloadable() {
    JSONObject sources = new JSONObject();
    for (ClassFile file : view.files) {
      if (view.type(file.name) == null) {
        sources.put(file.name, file.source);
      }
    }
    return sources;
  }

  private void askForAllThatIsNamed() throws Exception {
    Set<String> named = new HashSet<>();
    for (ClassFile file : view.files) {
      named.addAll(file.declared);
      named.addAll(file.supertypes);
      addReferences(file, named);
    }
    named.removeIf(view.outcomes::containsKey);
    Parallel.forEach(new TreeSet<>(named), askingThreads, view::ask);
  }

  private void addReferences(ClassFile file, Set<String> named) {
    for (Reference reference : file.references) {
      if (references.add(reference) && reference.kind != Kind.MENTION) {
        named.add(reference.owner);
      }
    }
  }

  private void link(Holdings holdings, Services services, SplitPackages packages) throws Exception {
    Linker linker = new Linker(view, new Rivals(view, holdings));
    for (Reference reference : references) {
      Use watcher = services.lookupBy(reference);
      if (watcher == null && reference.kind != Kind.MENTION) {
        watcher = packages.useOf(reference.owner);
      }
      if (watcher != null) {
        watchers.put(reference, watcher);
      }
    }
    Parallel.forEach(references, askingThreads, linker::check);
  }

  private void check(Holdings holdings, Checks checks) throws Exception {
    for (String name : holdings.names) {
      checks.held(name, holdings.own.get(name));
    }
    Parallel.forEach(view.files, askingThreads, checks::declarations);
    Parallel.forEach(view.files, threads, checks::code);
  }
}

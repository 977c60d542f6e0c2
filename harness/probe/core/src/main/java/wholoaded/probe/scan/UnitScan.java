package wholoaded.probe.scan;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.json.JSONObject;
import wholoaded.probe.files.Copy;
import wholoaded.probe.files.Root;
import wholoaded.probe.inspect.Node;
import wholoaded.probe.inspect.Thrown;
import wholoaded.probe.inspect.Unit;
import wholoaded.probe.scan.Reference.Kind;

/** Asks the runtime for every class that one unit holds or refers to, and checks each reference. */
public final class UnitScan {
  /** What a scan needs of the unit's runtime. */
  public interface Runtime {
    void findEntryPoints(EntryPoints entries) throws Exception;

    /** Reports what only this runtime would stumble over. */
    default void check(ScannedUnit unit) throws Exception {}
  }

  private final LoadedClasses loaded;
  private final View view;
  private final int threads;

  /** A bundle is asked in one fixed order, since a question can add a wire. */
  private final int askingThreads;

  private final Map<Reference, Reference> references = new ConcurrentHashMap<>();
  private final Faults faults = new Faults();

  public UnitScan(LoadedClasses loaded, Unit unit, int threads) {
    this.loaded = loaded;
    this.view = new View(loaded, unit);
    this.threads = threads;
    this.askingThreads = unit.rewiresWhenAsked() ? 1 : threads;
  }

  public JSONObject run(Runtime runtime, Conventions conventions) throws Exception {
    Node node = loaded.inspector.node(view.unit.key());
    Holdings holdings = new Holdings(node, loaded.inspector.above(node));
    JSONObject reply = new JSONObject().put("node", node.id).put("held", holdings.own.keySet());
    Object loader = Thrown.attempt(view.unit::loader);
    if (loader instanceof Throwable) {
      return reply.put("no_loader", loaded.toJson(loader));
    }
    Parallel.forEach(holdings.own.keySet(), askingThreads, view::ask);
    Parallel.forEach(
        holdings.own.entrySet(), threads, each -> readOwn(each.getKey(), each.getValue(), loader));
    EntryPoints entries = new EntryPoints(view, node.roots, faults);
    runtime.findEntryPoints(entries);
    Parallel.forEach(view.own.values(), threads, file -> readConstants(file, entries));
    askForAllThatIsNamed();

    Services services = new Services(view, holdings.roots, conventions);
    SplitPackages packages = new SplitPackages(view, holdings);
    link(holdings, services, packages);
    Usage usage = new Usage(view, entries, services);
    services.checkConfigured(faults, entries);
    ScannedUnit scanned = new ScannedUnit(view, entries, holdings, usage, services);
    runtime.check(scanned);
    check(holdings, entries, new Checks(view, entries, usage, faults));
    packages.report(faults);

    reply.put("services", services.toJson());
    JSONObject classes = new JSONObject();
    for (Map.Entry<String, Object> outcome : view.outcomes.entrySet()) {
      classes.put(outcome.getKey(), loaded.toJson(outcome.getValue()));
    }
    return reply
        .put("classes", classes)
        .put("faults", faults.toJson())
        .put("findings", scanned.findings)
        .put("copies", holdings.duplicates(view))
        .put("libraries", Libraries.describe(holdings.roots, view, faults.sources))
        .put("entries", entries.classes)
        .put("programs", entries.programs)
        .put("own_code", new TreeSet<>(entries.ownCode))
        .put("notes", entries.notes);
  }

  private void readOwn(String name, List<Root> holders, Object loader) throws Exception {
    Class<?> type = view.type(name);
    Throwable thrown = type == null ? (Throwable) view.ask(name) : null;
    Copy copy = null;
    if (type != null && type.getClassLoader() == loader) {
      copy = loaded.copy(type);
    } else if (SplitPackages.reason(thrown) != null
        || Thrown.chain(thrown).stream().anyMatch(LinkageError.class::isInstance)) {
      List<Copy> copies = holders.get(0).copies(name.replace('.', '/') + ".class");
      copy = copies.isEmpty() ? null : copies.get(0);
    }
    if (copy == null) {
      return;
    }
    byte[] bytes = view.unit.asDefined(name, copy.bytes);
    ClassFile file = ClassFile.read(name, copy.source, bytes, this::intern);
    if (file != null) {
      view.addOwn(file);
    }
  }

  /** That takes a second reading, so it is kept to reflection and to the application's own code. */
  private void readConstants(ClassFile file, EntryPoints entries) throws Exception {
    boolean isOwn = entries.isOwn(file);
    Class<?> type = view.type(file.name);
    if (type != null
        && (isOwn || file.methods.values().stream().anyMatch(code -> code.isReflective))) {
      byte[] bytes = view.unit.asDefined(file.name, loaded.copy(type).bytes);
      ConstantCalls.addTo(file, bytes, isOwn, this::intern);
    }
  }

  private Reference intern(Reference reference) {
    Reference known = references.get(reference);
    known = known != null ? known : references.putIfAbsent(reference, reference);
    return known != null ? known : reference;
  }

  private void askForAllThatIsNamed() throws Exception {
    Set<String> named = new HashSet<>();
    for (ClassFile file : view.own.values()) {
      named.addAll(file.declared);
      named.addAll(file.supertypes);
    }
    for (Reference reference : references.keySet()) {
      if (reference.kind != Kind.MENTION) {
        named.add(reference.owner);
      }
    }
    named.removeAll(view.outcomes.keySet());
    Parallel.forEach(new TreeSet<>(named), askingThreads, view::ask);
  }

  private void link(Holdings holdings, Services services, SplitPackages packages) throws Exception {
    Linker linker = new Linker(view, new Rivals(view, holdings));
    for (Reference reference : references.keySet()) {
      reference.watcher = reference.kind == Kind.MENTION ? null : packages.useOf(reference.owner);
      services.watch(reference);
    }
    Parallel.forEach(
        references.keySet(),
        askingThreads,
        reference -> {
          if (SplitPackages.reason(view.outcomes.get(reference.owner)) == null) {
            linker.check(reference);
          }
        });
  }

  /** Linking a class can change what loads after it, so that comes last and in a fixed order. */
  private void check(Holdings holdings, EntryPoints entries, Checks checks) throws Exception {
    Map<String, ClassFile> files = new TreeMap<>(view.own);
    holdings.own.forEach(checks::held);
    Parallel.forEach(files.values(), askingThreads, checks::declarations);
    Parallel.forEach(files.values(), threads, checks::code);
    entries.classes.forEach(checks::entry);
    Parallel.forEach(files.values(), askingThreads, checks::verified);
  }
}

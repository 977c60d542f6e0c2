package wholoaded.probe.scan;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.json.JSONArray;
import org.json.JSONObject;
import wholoaded.probe.files.Copy;
import wholoaded.probe.files.Root;
import wholoaded.probe.inspect.Node;
import wholoaded.probe.inspect.Questions;
import wholoaded.probe.inspect.Thrown;
import wholoaded.probe.inspect.Unit;

/** Asks the runtime for every class that one unit holds or refers to, and checks each reference. */
public final class UnitScan {
  private final LoadedClasses loaded;
  private final View view;
  private final int threads;

  /** A bundle is asked in one fixed order, since a question can add a wire. */
  private final int askingThreads;

  private final Map<Reference, Reference> references = new ConcurrentHashMap<>();
  private final Set<String> named = ConcurrentHashMap.newKeySet();
  private final Map<String, Fault> faults = new TreeMap<>();

  public UnitScan(LoadedClasses loaded, Unit unit, int threads) {
    this.loaded = loaded;
    this.view = new View(loaded, unit);
    this.threads = threads;
    this.askingThreads = unit.rewiresWhenAsked() ? 1 : threads;
  }

  public JSONObject run(EntryPoints.Finder finder) throws Exception {
    Node node = loaded.inspector.node(view.unit.key());
    Map<String, List<Root>> held = classesIn(node.path());
    JSONObject reply = new JSONObject().put("node", node.id).put("held", held.keySet());
    Object loader = Thrown.attempt(view.unit::loader);
    if (loader instanceof Throwable) {
      return reply.put("no_loader", loaded.toJson(loader));
    }
    Parallel.forEach(held.keySet(), askingThreads, view::ask);
    Parallel.forEach(held.keySet(), threads, name -> readOwn(name, held.get(name), loader));
    references.keySet().forEach(reference -> named.add(reference.owner));
    Parallel.forEach(new TreeSet<>(named), askingThreads, view::ask);
    EntryPoints entries = new EntryPoints(view, node.roots);
    finder.find(entries);
    checkClasses(held, entries);
    checkCode(entries);

    JSONObject classes = new JSONObject();
    for (Map.Entry<String, Object> outcome : view.outcomes.entrySet()) {
      classes.put(outcome.getKey(), loaded.toJson(outcome.getValue()));
    }
    JSONArray found = new JSONArray();
    faults.values().forEach(fault -> found.put(fault.toJson()));
    return reply
        .put("classes", classes)
        .put("faults", found)
        .put("copies", duplicates(held, node))
        .put("entries", entries.classes.size())
        .put("notes", entries.notes);
  }

  /** The roots that hold each class, multi-release folders counted as the running JDK would. */
  private static Map<String, List<Root>> classesIn(List<Root> roots) throws Exception {
    Map<String, List<Root>> held = new TreeMap<>();
    for (Root root : roots) {
      for (String entry : root.classes()) {
        held.computeIfAbsent(entry, unused -> new ArrayList<>(1)).add(root);
      }
    }
    return held;
  }

  private void readOwn(String name, List<Root> holders, Object loader) throws Exception {
    Class<?> type = view.type(name);
    Throwable thrown = type == null ? (Throwable) view.ask(name) : null;
    Copy copy = null;
    if (type != null && type.getClassLoader() == loader) {
      copy = loaded.copy(type);
    } else if (Thrown.chain(thrown).stream().anyMatch(LinkageError.class::isInstance)) {
      List<Copy> copies = holders.get(0).copies(name.replace('.', '/') + ".class");
      copy = copies.isEmpty() ? null : copies.get(0);
    }
    ClassFile file =
        copy == null ? null : ClassFile.read(name, copy.source, copy.bytes, this::intern);
    if (file != null) {
      view.addOwn(file);
      named.addAll(file.declared);
      named.addAll(file.supertypes);
    }
  }

  private Reference intern(Reference reference) {
    Reference known = references.get(reference);
    known = known != null ? known : references.putIfAbsent(reference, reference);
    return known != null ? known : reference;
  }

  private void checkClasses(Map<String, List<Root>> held, EntryPoints entries) throws Exception {
    for (String name : held.keySet()) {
      // An own copy that an import hides is no fault until some code wants it.
      Object outcome = view.ask(name);
      if (outcome instanceof Throwable
          && Thrown.chain((Throwable) outcome).stream()
              .anyMatch(each -> !(each instanceof ClassNotFoundException))) {
        record(
            Fault.ofClass(name, (Throwable) outcome),
            Evidence.UNGUARDED,
            name,
            held.get(name).get(0).location);
      }
    }
    Linker linker = new Linker(view);
    for (ClassFile file : new TreeMap<>(view.own).values()) {
      for (String name : file.declared) {
        if (view.type(name) == null) {
          record(
              Fault.ofClass(name, (Throwable) view.ask(name)),
              Evidence.SIGNATURE,
              file.name,
              file.source);
        }
      }
      if (view.type(file.name) != null) {
        for (Fault fault : linker.checkOverrides(view.type(file.name), file)) {
          record(fault, Evidence.UNGUARDED, file.name, file.source);
        }
      }
    }
    for (String name : entries.classes) {
      Object linked =
          view.type(name) == null
              ? view.ask(name)
              : Thrown.attempt(() -> Questions.reflect(view.type(name)));
      if (linked instanceof Throwable) {
        ClassFile file = view.own.get(name);
        record(
            Fault.ofClass(name, (Throwable) linked),
            Evidence.ENTRY,
            name,
            file == null ? "" : file.source);
      }
    }
  }

  private void checkCode(EntryPoints entries) throws Exception {
    Linker linker = new Linker(view);
    Parallel.forEach(
        references.keySet(),
        askingThreads,
        reference -> reference.faults = linker.check(reference));
    List<ClassFile> faulty =
        view.own.values().stream().filter(this::hasFault).collect(Collectors.toList());
    if (faulty.isEmpty()) {
      return;
    }
    Set<Code> reachable = new CallGraph(view, entries, false).reached;
    Set<Code> certain = new CallGraph(view, entries, true).reached;
    for (ClassFile file : faulty) {
      Evidence whenReached =
          entries.ownCode.contains(file.source)
              ? Evidence.REACHABLE_IN_OWN_CODE
              : Evidence.REACHABLE;
      for (Code code : file.methods.values()) {
        for (int i = 0; i < code.references.size(); i++) {
          for (Fault fault : Linker.faultsIn(view.type(file.name), code.references.get(i))) {
            Evidence evidence = reachable.contains(code) ? whenReached : Evidence.UNGUARDED;
            if (code.unconditional.get(i) && certain.contains(code)) {
              evidence = Evidence.UNCONDITIONAL;
            }
            record(
                fault,
                code.guarded.get(i) ? Evidence.GUARDED : evidence,
                code.toString(),
                file.source);
          }
        }
      }
    }
  }

  private boolean hasFault(ClassFile file) {
    Class<?> caller = view.type(file.name);
    return file.methods.values().stream()
        .flatMap(code -> code.references.stream())
        .anyMatch(reference -> !Linker.faultsIn(caller, reference).isEmpty());
  }

  private void record(Fault fault, Evidence evidence, String user, String source) {
    faults
        .computeIfAbsent(fault.key(), unused -> fault.blank())
        .usedBy(fault, evidence, user, source);
  }

  /** Every copy of each class that is not simply the unit's only one and the winner. */
  private JSONObject duplicates(Map<String, List<Root>> held, Node node) throws Exception {
    Map<Node, Map<String, List<Root>>> holders = new HashMap<>();
    holders.put(node, held);
    for (Node above : loaded.inspector.above(node)) {
      holders.put(above, classesIn(above.path()));
    }
    JSONObject duplicates = new JSONObject();
    for (String name : new TreeSet<>(view.outcomes.keySet())) {
      int count = 0;
      for (Map<String, List<Root>> each : holders.values()) {
        count += each.getOrDefault(name, Collections.emptyList()).size();
      }
      if (count > 1 || held.containsKey(name) && !view.own.containsKey(name)) {
        for (Map.Entry<Node, Map<String, List<Root>>> each : holders.entrySet()) {
          for (Root root : each.getValue().getOrDefault(name, Collections.emptyList())) {
            Collection<Copy> copies = root.copies(name.replace('.', '/') + ".class");
            copies.stream()
                .limit(1)
                .forEach(
                    copy -> duplicates.append(name, copy.toJson().put("node", each.getKey().id)));
          }
        }
      }
    }
    return duplicates;
  }
}

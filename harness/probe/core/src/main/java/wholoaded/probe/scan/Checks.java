package wholoaded.probe.scan;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.Set;
import wholoaded.probe.files.Root;
import wholoaded.probe.inspect.Internals;
import wholoaded.probe.inspect.Questions;
import wholoaded.probe.inspect.Thrown;
import wholoaded.probe.scan.index.ClassFile;
import wholoaded.probe.scan.index.Code;
import wholoaded.probe.scan.index.Failures;
import wholoaded.probe.scan.index.Reference;
import wholoaded.probe.scan.index.Reference.Kind;
import wholoaded.probe.scan.link.Constraints;
import wholoaded.probe.scan.link.Fault;
import wholoaded.probe.scan.link.JavaType;
import wholoaded.probe.scan.link.Prerequisites;
import wholoaded.probe.scan.link.Selection;
import wholoaded.probe.scan.link.View;
import wholoaded.probe.scan.reach.Faults;
import wholoaded.probe.scan.reach.Reach;
import wholoaded.probe.scan.reach.Usage;
import wholoaded.probe.scan.reach.Use;

/** Goes through a unit's classes, and records each fault with the evidence that it is met. */
final class Checks {
  private static final int BAD_PROVIDER = Failures.of(ServiceConfigurationError.class.getName());

  private final View view;
  private final EntryPoints entries;
  private final Usage usage;
  private final Faults faults;
  private final Selection selection;
  private final Constraints constraints;

  /** Where the strongest use of a reference is to be recorded, though it has no fault. */
  private final Map<Reference, Use> watchers;

  Checks(View view, EntryPoints entries, Usage usage, Faults faults, Map<Reference, Use> watchers) {
    this.watchers = watchers;
    this.view = view;
    this.entries = entries;
    this.usage = usage;
    this.faults = faults;
    selection = new Selection(view);
    constraints = new Constraints(view);
  }

  /** A class that the unit holds. A copy that an import hides is no fault until code wants it. */
  void held(String name, List<Root> holders) {
    Object outcome = view.ask(name);
    if (outcome instanceof Throwable
        && Fault.whyNotShared(outcome) == null
        && Thrown.chain((Throwable) outcome).stream()
            .anyMatch(each -> !(each instanceof ClassNotFoundException))) {
      Fault fault = Fault.ofClass(name, (Throwable) outcome);
      faults.record(fault, usage.ofAttempt(name, fault.failure), name, holders.get(0).location);
    }
  }

  void declarations(ClassFile file) throws Exception {
    for (String name : file.declared) {
      if (view.type(name) == null && Fault.whyNotShared(view.ask(name)) == null) {
        Fault fault = Fault.ofClass(name, (Throwable) view.ask(name));
        faults.record(fault, Reach.GUARDED, file.name, file.source);
      }
    }
    JavaType type = view.type(file.name);
    if (type == null) {
      return;
    }
    for (Fault fault : constraints.ofOverrides(type, file)) {
      faults.record(fault, usage.ofClass(file, fault.failure), file.name, file.source);
    }
    for (Map.Entry<String, Fault> each : selection.ofInstance(type).entrySet()) {
      Fault fault = each.getValue();
      Reach reach =
          isCalledByRuntime(type, each.getKey())
              ? Reach.SURE
              : usage.ofCall(type, each.getKey(), fault.failure);
      faults.record(fault, reach, file.name, file.source);
    }
  }

  private boolean isCalledByRuntime(JavaType type, String member) throws Exception {
    JavaType declarer = view.declarer(type, member);
    return entries.called.contains(type.name) && view.isBeyondUnit(declarer);
  }

  void code(ClassFile file) throws Exception {
    JavaType caller = view.type(file.name);
    for (Reference reference : file.references) {
      for (Fault fault : view.links.faultsOf(reference, caller)) {
        file.forEachUse(reference, (code, position) -> record(fault, code, position));
      }
      if (reference.kind == Kind.LAMBDA && view.type(reference.owner) != null) {
        lambda(reference, file);
      }
      if (watchers.containsKey(reference)) {
        file.forEachUse(reference, (code, position) -> watched(reference, code, position));
      }
    }
  }

  private void record(Fault fault, Code code, int position) {
    Reach reach = usage.of(code, position, fault.failure);
    faults.record(fault, reach, code.toString(), code.owner.source);
  }

  private void lambda(Reference reference, ClassFile file) throws Exception {
    JavaType type = view.type(reference.owner);
    for (Map.Entry<String, Fault> each : selection.ofLambda(type, reference.member).entrySet()) {
      Fault fault = each.getValue();
      if (usage.isCalled(type, each.getKey(), fault.failure)) {
        file.forEachUse(reference, (code, position) -> record(fault, code, position));
      } else {
        file.forEachUse(
            reference,
            (code, position) -> faults.record(fault, Reach.GUARDED, code.toString(), file.source));
      }
    }
  }

  /** Providers are made where the loader is iterated, so any handler in the class may guard. */
  private void watched(Reference reference, Code code, int position) {
    boolean isLookup = reference.isLookup() || reference.kind == Kind.STATIC;
    Reach reach = usage.of(code, position, isLookup ? BAD_PROVIDER : SplitPackages.REFUSED);
    if (reference.isLookup() && (code.owner.caughtAnywhere & BAD_PROVIDER) != 0) {
      reach = Reach.GUARDED;
    }
    Use watcher = watchers.get(reference);
    synchronized (watcher) {
      watcher.record(reach, code.toString(), code.owner.source);
    }
  }

  /** Has the JVM itself link a reachable class, which verifies it and runs none of it. */
  void verified(ClassFile file) throws Exception {
    JavaType type = view.type(file.name);
    if (type == null || entries.classes.contains(file.name) || !usage.isReached(file)) {
      return;
    }
    Class<?> real = view.real(file.name);
    Object thrown = real == null ? null : Thrown.attempt(() -> Internals.link(real));
    if (thrown instanceof LinkageError && !(thrown instanceof VerifyError && failsAbove(real))) {
      Fault fault = Fault.ofClass(file.name, (Throwable) thrown);
      // Linking by reflection also loads the types of public fields, which the JVM would not.
      String field = ":L" + fault.name.replace('.', '/') + ";";
      if (file.members.names().stream().noneMatch(member -> member.endsWith(field))) {
        faults.record(fault, usage.ofClass(file, fault.failure), file.name, file.source);
      }
      for (Fault each : Prerequisites.lacking(view, type, Internals::link)) {
        faults.record(each, usage.ofClass(file, each.failure), file.name, file.source);
      }
    }
  }

  /** A superclass of the unit's that does not verify has that fault itself. */
  private boolean failsAbove(Class<?> type) {
    Class<?> above = type.getSuperclass();
    return above != null
        && view.own.containsKey(above.getName())
        && Thrown.attempt(() -> Internals.link(above)) instanceof VerifyError;
  }

  /** Runtimes reflect on an entry class, so all the types in its signatures must load. */
  void entry(String name) throws Exception {
    Class<?> real = view.real(name);
    Object linked = real == null ? view.ask(name) : Thrown.attempt(() -> Questions.reflect(real));
    if (linked instanceof Throwable) {
      ClassFile file = view.own.get(name);
      Fault fault = Fault.ofClass(name, (Throwable) linked);
      faults.record(fault, Reach.SURE, name, file == null ? "" : file.source);
      if (real != null && file != null) {
        for (Fault each : Prerequisites.lacking(view, view.type(name), Questions::reflect)) {
          faults.record(each, Reach.SURE, name, file.source);
        }
      }
      inheritedBy(file);
    }
  }

  /** A library's class that an entry class extends has to load as much as that one. */
  private void inheritedBy(ClassFile entry) {
    Set<ClassFile> met = new HashSet<>();
    for (ClassFile each = entry;
        each != null && met.add(each);
        each = view.own.get(each.parent())) {
      if (!each.source.equals(entry.source) && view.type(each.name) == null) {
        Fault fault = Fault.ofClass(each.name, (Throwable) view.ask(each.name));
        faults.record(fault, Reach.SURE, each.name, each.source);
      }
    }
  }
}

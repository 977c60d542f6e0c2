package wholoaded.probe.scan;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.json.JSONArray;
import wholoaded.probe.files.Root;
import wholoaded.probe.scan.index.ClassFile;
import wholoaded.probe.scan.index.Code;
import wholoaded.probe.scan.index.Failures;
import wholoaded.probe.scan.index.Reference;
import wholoaded.probe.scan.index.Reference.Kind;
import wholoaded.probe.scan.link.Holdings;
import wholoaded.probe.scan.link.View;
import wholoaded.probe.scan.reach.Reach;
import wholoaded.probe.scan.reach.Services;
import wholoaded.probe.scan.reach.Usage;
import wholoaded.probe.scan.reach.Use;

/** A unit whose code has been read and linked, for the checks that only its runtime needs. */
public final class ScannedUnit {
  public final EntryPoints entries;

  /** The jars and folders of the unit's loader, and then of those above it. */
  public final List<Root> visibleRoots;

  private final List<HostFinding> findings = new ArrayList<>();
  private final View view;
  private final Set<Reference> references;
  private final Usage usage;
  private final Services services;

  ScannedUnit(
      View view,
      Set<Reference> references,
      EntryPoints entries,
      Holdings holdings,
      Usage usage,
      Services services) {
    this.view = view;
    this.references = references;
    this.entries = entries;
    this.usage = usage;
    this.services = services;
    visibleRoots = holdings.roots;
  }

  /** The class that the runtime gives the unit for this name, or null. */
  public Class<?> type(String name) {
    return view.real(name);
  }

  /** Whether it gives one. */
  public boolean loads(String name) {
    return view.type(name) != null;
  }

  /** Where that class came from. */
  public String source(Class<?> type) throws Exception {
    return view.loaded.definition(view.loaded.of(type)).source;
  }

  /** The providers that any visible jar lists for a service. */
  public Collection<String> providers(String service) {
    return services.providersOf(service);
  }

  /** The strongest evidence that code calls this method, or null if none does. */
  public Reach calls(String owner, String method) {
    Predicate<Reference> test = each -> each.owner.equals(owner) && isNamed(each, method);
    List<ClassFile> callers = having(test);
    if (view.own.containsKey(owner)) {
      callers.add(view.own.get(owner)); // A class does not list its calls of its own methods.
    }
    return strongest(test, callers);
  }

  /** The same for code in another jar that has this class's name, in a text or in any other way. */
  public Reach names(String name) {
    Predicate<Reference> test = each -> each.owner.equals(name) && each.kind != Kind.USED_AS;
    ClassFile named = view.own.get(name);
    List<ClassFile> users = having(test);
    users.removeIf(file -> named != null && named.source.equals(file.source));
    return strongest(test, users);
  }

  /** Adds a finding, and gives it so that more can be said of it. */
  public HostFinding report(String kind, Effect effect, String name, String cause, String detail) {
    HostFinding finding = new HostFinding(kind, effect, name, cause, detail);
    findings.add(finding);
    return finding;
  }

  JSONArray findings() {
    JSONArray all = new JSONArray();
    findings.forEach(each -> all.put(each.toJson()));
    return all;
  }

  private static boolean isNamed(Reference reference, String method) {
    return reference.isMember() && reference.member.startsWith(method + "(");
  }

  /** The classes that list such a reference. */
  private List<ClassFile> having(Predicate<Reference> test) {
    List<ClassFile> files = new ArrayList<>();
    if (references.stream().anyMatch(test)) {
      view.files.stream()
          .filter(file -> file.references.stream().anyMatch(test))
          .forEach(files::add);
    }
    return files;
  }

  private Reach strongest(Predicate<Reference> test, List<ClassFile> files) {
    Use use = new Use();
    for (ClassFile file : files) {
      for (Code code : file.methods().values()) {
        for (int i = 0; i < code.references.size(); i++) {
          if (test.test(code.references.get(i))) {
            use.record(usage.of(code, i, Failures.of(Throwable.class.getName())), "", "");
          }
        }
      }
    }
    return use.reach;
  }
}

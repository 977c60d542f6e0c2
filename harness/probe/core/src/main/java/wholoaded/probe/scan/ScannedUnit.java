package wholoaded.probe.scan;

import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import org.json.JSONArray;
import org.json.JSONObject;
import wholoaded.probe.files.Root;
import wholoaded.probe.scan.Reference.Kind;

/** A unit whose code has been read and linked, for the checks that only its runtime needs. */
public final class ScannedUnit {
  public final EntryPoints entries;

  /** The jars and folders of the unit's loader, and then of those above it. */
  public final List<Root> visibleRoots;

  final JSONArray findings = new JSONArray();
  private final View view;
  private final List<Reference> references;
  private final Usage usage;
  private final Services services;

  ScannedUnit(
      View view,
      List<Reference> references,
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
  public Evidence calls(String owner, String method) {
    return strongest(each -> each.owner.equals(owner) && isNamed(each, method));
  }

  /** The same for code in another jar that has this class's name, in a text or in any other way. */
  public Evidence names(String name) {
    return strongest(each -> each.owner.equals(name) && each.kind != Kind.USED_AS, name);
  }

  /**
   * Adds a finding. {@code kind} and {@code severity} are as in the harness's reports. If it {@code
   * breaks}, an upgrade that brings it is a break whatever its severity.
   */
  public void report(
      String kind, String severity, boolean breaks, String name, String cause, String detail) {
    findings.put(
        new JSONObject()
            .put("kind", kind)
            .put("severity", severity)
            .put("breaking", breaks)
            .put("name", name)
            .put("cause", cause)
            .put("detail", detail));
  }

  private static boolean isNamed(Reference reference, String method) {
    return reference.isMember() && reference.member.startsWith(method + "(");
  }

  private Evidence strongest(Predicate<Reference> test) {
    return strongest(test, "");
  }

  /** Leaves out the code that shares a jar with the class {@code except}. */
  private Evidence strongest(Predicate<Reference> test, String except) {
    if (references.stream().noneMatch(test)) {
      return null;
    }
    int anything = Failures.of(Throwable.class.getName());
    ClassFile excepted = view.own.get(except);
    Use use = new Use();
    for (ClassFile file : view.files) {
      if (excepted != null && excepted.source.equals(file.source)) {
        continue;
      }
      for (Reference reference : file.references) {
        if (test.test(reference)) {
          file.forEachUse(
              reference, (code, at) -> use.record(usage.of(code, at, anything), "", ""));
        }
      }
    }
    return use.evidence;
  }
}

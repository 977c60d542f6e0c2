package wholoaded.probe.scan.reach;

import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import wholoaded.probe.scan.EntryPoints;
import wholoaded.probe.scan.index.ClassFile;
import wholoaded.probe.scan.index.Code;
import wholoaded.probe.scan.index.Failures;
import wholoaded.probe.scan.index.Reference;
import wholoaded.probe.scan.index.Reference.Kind;
import wholoaded.probe.scan.link.JavaType;
import wholoaded.probe.scan.link.Parallel;
import wholoaded.probe.scan.link.View;
import wholoaded.probe.scan.reach.Crossings.Arrival;
import wholoaded.probe.scan.reach.Step.Way;

/**
 * What the entry classes of a unit lead to, by rapid type analysis: a virtual call goes to the
 * classes that reached code makes instances of. {@link Routes} asks it how surely.
 */
public final class CallGraph {
  private static final String CONSTRUCTOR = "<init>()V";
  private static final String SERIALIZATION = "(read|write)(Object|Resolve|Replace)\\(.*";

  final List<Step> steps = new ArrayList<>();
  final Step start = step(null);

  /** What leads into other units, by the type that one of them defines. */
  final Map<JavaType, Map<Reference, Step>> exits = new LinkedHashMap<>();

  private final View view;
  private final EntryPoints entries;
  private final Services services;
  private final Frameworks frameworks;
  private final Branches branches;
  private final Deque<Parallel.Task> pending = new ArrayDeque<>();
  private final Map<Code, Step> methods = new HashMap<>();
  private final Map<Reference, Step> targets = new HashMap<>();
  private final Map<JavaType, Step> instances = new HashMap<>();
  private final Map<JavaType, Step> initializers = new HashMap<>();
  private final Map<JavaType, Step> reflections = new HashMap<>();

  /** By name, where reflection tries a class of the unit that does not load. */
  private final Map<String, Step> attempts = new HashMap<>();

  /** By type: the members that are called virtually on it, and the classes of its instances. */
  private final Map<JavaType, Map<String, Step>> calls = new LinkedHashMap<>();

  private final Map<JavaType, List<JavaType>> heirs = new HashMap<>();

  /** The classes that code names only after a test, or under a handler. */
  private final Set<String> optional = new HashSet<>();

  /** The classes that code names where a test skips it. */
  private final Set<String> skipped = new HashSet<>();

  private final Set<ClassFile> inUse = new HashSet<>();

  public CallGraph(
      View view, EntryPoints entries, Services services, Frameworks frameworks, Branches branches) {
    this.view = view;
    this.entries = entries;
    this.services = services;
    this.frameworks = frameworks;
    this.branches = branches;
  }

  public void build(Map<Reference, Arrival> arrivals) throws Exception {
    for (Map.Entry<Reference, Arrival> each : arrivals.entrySet()) {
      Step arrival = step(null);
      arrival.arrivesBy = each.getValue().path;
      arrival.leadTo(target(each.getKey()), Way.ALWAYS, 0);
      start.addEdge(arrival, each.getValue().doubt, 0, Step.NO_STEP);
    }
    for (String name : entries.classes) {
      enter(view.own.get(name), Way.ALWAYS);
    }
    for (String name : new TreeSet<>(entries.methods.keySet())) {
      callByName(start, view.type(name), entries.methods.get(name));
    }
    for (String name : frameworks.applied) {
      start.leadTo(reflection(name), Way.ALWAYS, 0);
    }
    for (String name : services.configured()) {
      start.leadTo(reflection(name), Way.GUESSED, 0);
    }
    finish();
    // The application's other code is there to be run too, by whatever means.
    for (ClassFile file : view.files) {
      boolean isOptional = optional.contains(file.name) || optional.contains(file.nestHost);
      if (entries.isOwn(file) && !isOptional && frameworks.wayTo(file) != null) {
        enter(file, frameworks.isManaged(file) ? Way.ALWAYS : Way.SOMETIMES);
      }
    }
    finish();
    guessImplementations();
  }

  /**
   * Reached code calls an abstract type, of which no instance is seen to be made. If only one class
   * implements it, reflection probably makes that, as it does a generated one.
   */
  private void guessImplementations() throws Exception {
    Implementations implementations = new Implementations(view);
    Set<JavaType> met = new HashSet<>();
    while (met.size() < calls.size()) {
      for (JavaType type : new ArrayList<>(calls.keySet())) {
        String only = met.add(type) && !heirs.containsKey(type) ? implementations.only(type) : null;
        if (only != null) {
          for (Step call : calls.get(type).values()) {
            call.leadTo(reflection(only), Way.GUESSED, 0);
          }
        }
      }
      finish();
    }
  }

  /** Null if nothing leads to it. */
  Step of(Code method) {
    return methods.get(method);
  }

  /** Null if reflection is not seen to try that class. */
  Step attemptAt(String name) {
    return attempts.get(name);
  }

  Step instanceOf(JavaType type) {
    return instances.get(type);
  }

  /** The virtual call of that member on that very type, or null. */
  Step callOf(JavaType type, String member) {
    return calls.getOrDefault(type, Collections.emptyMap()).get(member);
  }

  /** Whether any of its code is in the graph. */
  boolean uses(ClassFile file) {
    return inUse.contains(file);
  }

  /** Whether it, or the class around it, is named where a test skips that. */
  boolean skips(ClassFile file) {
    return skipped.contains(file.name) || skipped.contains(file.name.replaceFirst("\\$.*", ""));
  }

  private void finish() throws Exception {
    while (!pending.isEmpty()) {
      pending.poll().run();
    }
  }

  /** Of a library's class, a runtime calls only what is public. */
  private void enter(ClassFile file, Way way) throws Exception {
    if (file == null) {
      return;
    }
    JavaType type = view.type(file.name);
    for (Code method : file.methods().values()) {
      int flags = file.accessOf(method.member);
      // A class that does not load may lack the very superclass that would call it.
      boolean isOpen = Modifier.isPublic(flags) || Modifier.isProtected(flags) && type == null;
      // Declarative Services and the java launcher call these whatever their access.
      boolean isSpecial = method.member.matches("(activate|deactivate|main|<clinit>)\\(.*");
      boolean isOwn = entries.isOwn(file) && !Modifier.isPrivate(flags);
      Way applies = isOpen || isSpecial || isOwn ? frameworks.wayTo(method) : null;
      if (applies != null) {
        start.leadTo(method(method), way.orWeaker(applies), 0);
      }
    }
    if (type != null) {
      start.leadTo(reflection(file.name), way, 0);
      for (Code callback : callbacks(type)) {
        start.leadTo(method(callback), way, 0);
      }
    }
  }

  private void callByName(Step from, JavaType type, Collection<String> names) throws Exception {
    for (JavaType ancestor : type == null ? Collections.<JavaType>emptyList() : type.lineage()) {
      ClassFile file = view.ownFile(ancestor);
      for (String member :
          file == null ? Collections.<String>emptySet() : file.methods().keySet()) {
        String name = member.substring(0, member.indexOf('('));
        if (names.contains(name) && (ancestor == type || !name.equals("<init>"))) {
          from.leadTo(method(view.code(type, member)), Way.ALWAYS, 0);
        }
      }
    }
  }

  private Step method(Code code) {
    Step step = code == null ? null : methods.get(code);
    if (step == null && code != null) {
      Step made = step = step(code);
      methods.put(code, made);
      inUse.add(code.owner);
      pending.add(() -> follow(made));
    }
    return step;
  }

  private void follow(Step step) throws Exception {
    Code code = step.code;
    branches.decide(code);
    boolean isOwn = entries.isOwn(code.owner); // Its branches are taken sooner or later.
    for (int i = 0; i < code.references.size(); i++) {
      Reference reference = code.references.get(i);
      if (isOwn && (code.isSkipped(i) || (code.caught(i) & Failures.NO_CLASS) != 0)) {
        optional.add(reference.owner.equals(code.owner.name) ? "" : reference.owner);
      }
      if (code.isSkipped(i)) {
        skipped.add(reference.owner.equals(code.owner.name) ? "" : reference.owner);
      } else {
        Way way = code.isUnconditional(i) || isOwn ? Way.ALWAYS : Way.SOMETIMES;
        step.leadTo(
            target(reference), code.isInAHandler(i) && !isOwn ? Way.GUESSED : way, code.caught(i));
      }
    }
  }

  private Step target(Reference reference) throws Exception {
    if (reference.kind == Kind.GET_FIELD || reference.kind == Kind.PUT_FIELD) {
      return null;
    }
    Step step = targets.get(reference);
    if (step == null && !targets.containsKey(reference)) {
      targets.put(reference, step = newTarget(reference));
    }
    return step;
  }

  private Step newTarget(Reference reference) throws Exception {
    if (reference.kind == Kind.MENTION || reference.kind == Kind.LITERAL) {
      return named(reference.owner, reference.kind == Kind.LITERAL);
    }
    JavaType type = view.type(reference.owner);
    if (type == null) {
      return null;
    }
    switch (reference.kind) {
      case NEW:
        return instance(type);
      case FOR_NAME:
        return either(initializer(type), reflection(type.name), Way.SOMETIMES);
      case GET_STATIC:
      case PUT_STATIC:
        return initializer(type);
      case VIRTUAL:
        return call(type, reference.member);
      case SPECIAL:
        return selected(type, reference.member);
      case STATIC:
        Step direct = either(initializer(type), selected(type, reference.member), Way.ALWAYS);
        return either(direct, providers(services.soughtBy(reference)), Way.ALWAYS);
      case FIND_MEMBER:
        Step found = step(null);
        String name = reference.member.substring(0, reference.member.length() - 1);
        callByName(found, type, Collections.singleton(name));
        return either(null, found, Way.SOMETIMES);
      default:
        return null;
    }
  }

  /** The method that runs for a call on this very class, here or in another unit. */
  private Step selected(JavaType type, String member) throws Exception {
    Code code = view.code(type, member);
    return code != null ? method(code) : exit(view.declarer(type, member), Kind.SPECIAL, member);
  }

  /** Null unless another unit defines the type. */
  private Step exit(JavaType type, Kind kind, String member) {
    if (type == null || !view.isOfAnotherUnit(type)) {
      return null;
    }
    Reference reference = new Reference(kind, type.name, member, type.isInterface(), null);
    return exits
        .computeIfAbsent(type, unused -> new LinkedHashMap<>())
        .computeIfAbsent(reference, unused -> step(null));
  }

  /** Code that names a class may make one by reflection, or look for its providers. */
  private Step named(String name, boolean isLiteral) {
    Step providers = providers(name);
    Step guessed = either(null, reflection(name), Way.GUESSED);
    return either(guessed, providers, isLiteral ? Way.ALWAYS : Way.GUESSED);
  }

  /** Null if the service is, does not load, or has none. */
  private Step providers(String service) {
    Collection<String> listed = services.everyProviderOf(service);
    if (listed.isEmpty() || view.type(service) == null) {
      return null;
    }
    Step step = step(null);
    for (String provider : listed) {
      step.leadTo(reflection(provider), Way.SOMETIMES, 0);
    }
    return step;
  }

  /** A step that always leads to the one, and in that way to the other. Either may be null. */
  private Step either(Step one, Step other, Way way) {
    if (other == null || one == null && way == Way.ALWAYS) {
      return one == null ? other : one;
    }
    Step step = step(null);
    step.leadTo(one, Way.ALWAYS, 0);
    step.leadTo(other, way, 0);
    return step;
  }

  /** An instance that reflection or a framework makes. Null for a class that is not the unit's. */
  private Step reflection(String name) {
    ClassFile file = view.own.get(name);
    JavaType type = file == null ? null : view.type(name);
    if (type != null) {
      return once(reflections, type, step -> reflect(step, type, file));
    }
    Way way = file == null ? null : frameworks.wayTo(file);
    return way == null
        ? null
        : either(null, attempts.computeIfAbsent(name, unused -> step(null)), way);
  }

  private void reflect(Step from, JavaType type, ClassFile file) throws Exception {
    Way way = frameworks.wayTo(file);
    if (way == null) {
      return;
    }
    from.leadTo(instance(type), way, 0);
    for (Code method : file.methods().values()) {
      if (method.member.startsWith("<init>")) {
        Way chosen = method.member.equals(CONSTRUCTOR) ? way : way.orWeaker(Way.SOMETIMES);
        from.leadTo(method(method), chosen, 0);
      }
    }
    for (String name : frameworks.madeWith(file)) {
      from.leadTo(reflection(name), way, 0);
    }
  }

  private Step initializer(JavaType type) {
    if (type == null || view.ownFile(type) == null) {
      return exit(type, Kind.GET_STATIC, null);
    }
    return once(
        initializers,
        type,
        step -> {
          step.leadTo(initializer(type.superclass), Way.ALWAYS, 0);
          step.leadTo(method(view.ownFile(type).methods().get("<clinit>()V")), Way.ALWAYS, 0);
        });
  }

  private Step instance(JavaType type) {
    return view.ownFile(type) == null
        ? exit(type, Kind.NEW, null)
        : once(instances, type, step -> make(step, type));
  }

  private void make(Step instance, JavaType type) throws Exception {
    instance.leadTo(initializer(type), Way.ALWAYS, 0);
    if (type.isAbstract() && !entries.classes.contains(type.name)) {
      return;
    }
    Way way = entries.isOwn(view.ownFile(type)) ? Way.ALWAYS : Way.SOMETIMES;
    for (Code callback : callbacks(type)) {
      instance.leadTo(method(callback), way, 0);
    }
    for (JavaType ancestor : type.lineage()) {
      ClassFile file = view.ownFile(ancestor);
      for (Code method : file == null ? Collections.<Code>emptyList() : calledByName(file)) {
        Way applies = frameworks.isCalled(method) ? frameworks.wayTo(method) : Way.GUESSED;
        if (applies != null) {
          instance.leadTo(method(method), applies, 0);
        }
      }
      heirs.computeIfAbsent(ancestor, unused -> new ArrayList<>()).add(type);
      for (Map.Entry<String, Step> each :
          calls.getOrDefault(ancestor, Collections.emptyMap()).entrySet()) {
        dispatch(each.getValue(), type, each.getKey());
      }
    }
  }

  /** Its methods that a framework calls for their annotations, and serialization's hooks. */
  private List<Code> calledByName(ClassFile file) {
    List<Code> found = new ArrayList<>(0);
    for (Code method : file.methods().values()) {
      boolean mayBeAHook = method.member.startsWith("read") || method.member.startsWith("write");
      boolean isAHook =
          mayBeAHook
              && Modifier.isPrivate(file.accessOf(method.member))
              && method.member.matches(SERIALIZATION);
      if (isAHook || frameworks.isCalled(method)) {
        found.add(method);
      }
    }
    return found;
  }

  /** Code outside the unit can call what a supertype outside it declares, as Tomcat does doGet. */
  private List<Code> callbacks(JavaType type) throws Exception {
    List<Code> found = new ArrayList<>(0);
    for (JavaType ancestor : type.lineage()) {
      ClassFile file = view.ownFile(ancestor) == null ? view.file(ancestor) : null;
      for (String member : file == null ? Collections.<String>emptyList() : file.overridable()) {
        Code code = view.code(type, member);
        if (code != null) {
          found.add(code);
        }
      }
    }
    return found;
  }

  private Step call(JavaType type, String member) throws Exception {
    Map<String, Step> known = calls.computeIfAbsent(type, unused -> new LinkedHashMap<>());
    Step step = known.get(member);
    if (step == null) {
      known.put(member, step = step(null));
      step.hasOneTarget = view.ownFile(type) != null; // Any other has instances that are not seen.
      // An instance that the graph does not see made still has the methods of the type.
      step.leadTo(selected(type, member), Way.SOMETIMES, 0);
      step.leadTo(exit(type, Kind.VIRTUAL, member), Way.ALWAYS, 0);
      for (JavaType heir : heirs.getOrDefault(type, Collections.emptyList())) {
        dispatch(step, heir, member);
      }
    }
    return step;
  }

  private void dispatch(Step call, JavaType type, String member) throws Exception {
    Step target = selected(type, member);
    if (target != null) {
      Step instance = instances.get(type);
      call.addEdge(target, Way.SOMETIMES.doubt, 0, instance.number);
      instance.addEdge(target, Way.SOMETIMES.doubt, 0, call.number);
    }
  }

  /** The step for that type. A new one gets its edges later, so that no recursion runs deep. */
  private Step once(Map<JavaType, Step> known, JavaType type, Parallel.Work<Step> addEdges) {
    Step step = known.get(type);
    if (step == null) {
      Step made = step = step(null);
      known.put(type, made);
      pending.add(() -> addEdges.on(made));
    }
    return step;
  }

  private Step step(Code code) {
    Step step = new Step(steps.size(), code);
    steps.add(step);
    return step;
  }
}

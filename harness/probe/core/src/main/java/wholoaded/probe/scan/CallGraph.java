package wholoaded.probe.scan;

import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import wholoaded.probe.scan.Reference.Kind;

/**
 * The methods of a unit that its entry classes can reach. A virtual call goes to the classes that
 * reached code makes instances of.
 *
 * <p>Everything that is reached has a set of {@link Failures}: those that no handler on some way
 * there would catch. It is called {@code uncaught} throughout.
 */
final class CallGraph {
  enum Reach {
    /** Also what reflection may make: every class that is named by a literal, a text or a list. */
    IN_USE,
    REACHABLE,
    /** Only where no branch skips the call, and it has only one target. */
    SURE
  }

  private static final String CONSTRUCTOR = "<init>()V";
  private static final int NOT_PUBLIC = Failures.of(IllegalAccessError.class.getName());

  private final View view;
  private final Services services;
  private final Reach reach;

  /** For a SURE graph, the REACHABLE one, which knows what a call can go to. */
  private final CallGraph wider;

  private final Map<Code, Integer> reached = new LinkedHashMap<>();
  private final Deque<Code> pending = new ArrayDeque<>();
  private final Map<Reference, Integer> followed = new HashMap<>();
  private final Map<JavaType, Integer> instantiated = new HashMap<>();

  /** By type: the members that are called virtually on it, and the classes of its instances. */
  private final Map<JavaType, Map<String, Integer>> calls = new HashMap<>();

  private final Map<JavaType, Set<JavaType>> instances = new HashMap<>();

  /** The method that first led to each, and the one that first made each virtual call. */
  private final Map<Code, Code> callers = new HashMap<>();

  private final Map<JavaType, Map<String, Code>> virtualCallers = new HashMap<>();

  /** The method whose references are being followed. Null while the entry points are. */
  private Code caller;

  CallGraph(View view, EntryPoints entries, Services services, Reach reach, CallGraph wider)
      throws Exception {
    this.view = view;
    this.services = services;
    this.reach = reach;
    this.wider = wider;
    for (String name : entries.classes) {
      if (!entries.inspected.contains(name)) {
        enter(name);
      }
    }
    for (Map.Entry<String, Set<String>> each : entries.methods.entrySet()) {
      callByName(view.type(each.getKey()), each.getValue());
    }
    if (reach == Reach.IN_USE) {
      for (String name : services.configured()) {
        reflectOn(name, Failures.ALL);
      }
    }
    if (reach == Reach.SURE) { // The application's own branches are taken sooner or later.
      for (Map.Entry<Code, Integer> each : wider.reached.entrySet()) {
        if (entries.isOwn(each.getKey().owner)) {
          callers.put(each.getKey(), null);
          followAll(each.getKey(), each.getValue(), false);
        }
      }
    }
    while (!pending.isEmpty()) {
      Code code = pending.poll();
      followAll(code, reached.get(code), reach == Reach.SURE);
    }
  }

  Set<Code> methods() {
    return reached.keySet();
  }

  /** The calls that lead to the method, from the first. Empty if it is not reached. */
  List<Code> pathTo(Code method) {
    LinkedList<Code> path = new LinkedList<>();
    for (Code each = method; callers.containsKey(each); each = callers.get(each)) {
      path.addFirst(each);
    }
    if (wider != null && !path.isEmpty()) {
      path.addAll(0, wider.pathTo(path.removeFirst()));
    }
    return path;
  }

  /** Whether this method is reached on a way that does not catch the failure. */
  boolean lets(Code code, int failure) {
    return (reached.getOrDefault(code, 0) & failure) != 0;
  }

  /** Whether the class is instantiated, and the method called on one of its supertypes. */
  boolean mayCall(JavaType type, String member, int failure) {
    return (instantiated.getOrDefault(type, 0) & callsOn(type, member) & failure) != 0;
  }

  /** What is uncaught where the method is called on the type or on one of its supertypes. */
  int callsOn(JavaType type, String member) {
    int uncaught = 0;
    for (JavaType ancestor : type.lineage()) {
      int there = calls.getOrDefault(ancestor, Collections.emptyMap()).getOrDefault(member, 0);
      // Only a call through an interface needs the selected method to be public.
      uncaught |= ancestor.isInterface() ? there : there & ~NOT_PUBLIC;
    }
    return uncaught;
  }

  private void enter(String name) throws Exception {
    ClassFile file = view.own.get(name);
    if (file == null) {
      return;
    }
    JavaType type = view.type(name);
    for (Code method : file.methods().values()) {
      // Declarative Services and the java launcher call these whatever their access.
      boolean isSpecial = method.member.matches("(activate|deactivate|main|<clinit>)\\(.*");
      int flags = file.accessOf(method.member);
      // A class that does not load may lack the very superclass that would call it.
      if (isSpecial || Modifier.isPublic(flags) || Modifier.isProtected(flags) && type == null) {
        reach(method, Failures.ALL);
      }
    }
    if (type != null) {
      instantiate(type, Failures.ALL);
      callBack(type, Failures.ALL);
    }
  }

  private void callByName(JavaType type, Set<String> names) throws Exception {
    for (JavaType ancestor : type == null ? Collections.<JavaType>emptyList() : type.lineage()) {
      ClassFile file = view.ownFile(ancestor);
      for (String member :
          file == null ? Collections.<String>emptySet() : file.methods().keySet()) {
        String name = member.substring(0, member.indexOf('('));
        if (names.contains(name) && (ancestor == type || !name.equals("<init>"))) {
          call(type, member, Failures.ALL);
        }
      }
    }
  }

  private void followAll(Code code, int uncaught, boolean unconditionalOnly) throws Exception {
    caller = code;
    for (int i = 0; i < code.references.size(); i++) {
      Reference reference = code.references.get(i);
      int left = uncaught & ~code.caught(i);
      boolean isTaken = !unconditionalOnly || code.isUnconditional(i);
      if (isTaken && grows(followed, reference, left)) {
        follow(reference, followed.get(reference));
      }
    }
  }

  private void follow(Reference reference, int uncaught) throws Exception {
    boolean isNamed = reference.kind == Kind.MENTION || reference.kind == Kind.LITERAL;
    if (reach == Reach.IN_USE && isNamed) {
      reflectOn(reference.owner, uncaught);
    }
    JavaType type = reference.kind == Kind.MENTION ? null : view.type(reference.owner);
    if (type == null) {
      return;
    }
    if (reference.kind == Kind.NEW) {
      instantiate(type, uncaught);
    } else if (reference.kind == Kind.FOR_NAME) {
      initialize(type, uncaught);
    } else if (reference.kind == Kind.LITERAL && reach != Reach.SURE) {
      for (String provider : services.providersOf(reference.owner)) {
        make(view.type(provider), uncaught);
      }
    } else if (reference.kind == Kind.VIRTUAL) {
      dispatch(type, reference.member, uncaught);
    } else if (reference.isMember()) {
      if (reference.isStatic()) {
        initialize(type, uncaught);
      }
      if (!reference.isField()) {
        call(type, reference.member, uncaught);
      }
    }
  }

  private void dispatch(JavaType type, String member, int uncaught) throws Exception {
    if (reach == Reach.SURE) {
      reach(wider.onlyTarget(type, member), uncaught);
      return;
    }
    call(type, member, uncaught);
    if (grows(calls.computeIfAbsent(type, unused -> new HashMap<>()), member, uncaught)) {
      virtualCallers.computeIfAbsent(type, unused -> new HashMap<>()).putIfAbsent(member, caller);
      for (JavaType instance : instances.getOrDefault(type, Collections.emptySet())) {
        call(instance, member, uncaught & instantiated.get(instance));
      }
    }
  }

  /** The one method that a virtual call on one of the unit's own types goes to, or null. */
  private Code onlyTarget(JavaType type, String member) throws Exception {
    Set<Code> targets = new HashSet<>();
    if (view.ownFile(type) != null) {
      for (JavaType instance : instances.getOrDefault(type, Collections.emptySet())) {
        targets.add(view.code(instance, member));
      }
    }
    Code declared = view.code(type, member);
    if (targets.isEmpty() || targets.contains(declared)) {
      return declared;
    }
    return targets.size() == 1 && !type.isInterface() ? targets.iterator().next() : null;
  }

  private void make(JavaType type, int uncaught) throws Exception {
    if (type != null) {
      instantiate(type, uncaught);
      call(type, CONSTRUCTOR, uncaught);
    }
  }

  /** Reflection may call any constructor. */
  private void reflectOn(String name, int uncaught) throws Exception {
    ClassFile file = view.own.get(name);
    if (file != null && view.type(name) != null) {
      instantiate(view.type(name), uncaught);
      for (Code method : file.methods().values()) {
        if (method.member.startsWith("<")) {
          reach(method, uncaught);
        }
      }
    }
  }

  private void instantiate(JavaType type, int uncaught) throws Exception {
    if (view.ownFile(type) == null || !grows(instantiated, type, uncaught)) {
      return;
    }
    initialize(type, uncaught);
    for (JavaType ancestor : type.lineage()) {
      instances.computeIfAbsent(ancestor, unused -> new LinkedHashSet<>()).add(type);
      for (Map.Entry<String, Integer> each :
          calls.getOrDefault(ancestor, Collections.emptyMap()).entrySet()) {
        Code by = virtualCallers.get(ancestor).get(each.getKey());
        reach(view.code(type, each.getKey()), each.getValue() & uncaught, by);
      }
    }
    if (reach == Reach.IN_USE) {
      callBack(type, uncaught);
    }
  }

  /** Code outside the unit can call what a supertype outside it declares, as Tomcat does doGet. */
  private void callBack(JavaType type, int uncaught) throws Exception {
    for (JavaType ancestor : type.lineage()) {
      boolean isOutside =
          !ancestor.name.equals("java.lang.Object") && view.ownFile(ancestor) == null;
      ClassFile file = isOutside ? view.file(ancestor) : null;
      if (file != null) {
        for (String member : file.members.names()) {
          if (member.indexOf('(') > 0 && !member.startsWith("<")) {
            call(type, member, uncaught);
          }
        }
      }
    }
  }

  private void initialize(JavaType type, int uncaught) throws Exception {
    for (JavaType each = type; each != null && view.ownFile(each) != null; each = each.superclass) {
      call(each, "<clinit>()V", uncaught);
    }
  }

  private void call(JavaType type, String member, int uncaught) throws Exception {
    reach(view.code(type, member), uncaught);
  }

  private void reach(Code method, int uncaught) {
    reach(method, uncaught, caller);
  }

  private void reach(Code method, int uncaught, Code by) {
    if (method != null && grows(reached, method, uncaught)) {
      if (!callers.containsKey(method)) {
        callers.put(method, by);
      }
      pending.add(method);
    }
  }

  /** Adds to what is uncaught for that key, and says whether any of it is new. */
  private static <T> boolean grows(Map<T, Integer> known, T key, int uncaught) {
    int before = known.getOrDefault(key, 0);
    if ((uncaught & ~before) == 0) {
      return false;
    }
    known.put(key, before | uncaught);
    return true;
  }
}

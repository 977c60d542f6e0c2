package wholoaded.probe.scan;

import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import wholoaded.probe.scan.Reference.Kind;

/**
 * The methods of a unit that the public methods of its entry classes can reach through unguarded
 * code. A virtual call goes to the classes that reached code makes instances of.
 */
final class CallGraph {
  final Set<Code> reached = new HashSet<>();

  private final View view;
  private final EntryPoints entries;
  private final boolean unconditionalOnly;
  private final Deque<Code> pending = new ArrayDeque<>();
  private final Set<Reference> followed = new HashSet<>();
  private final Set<Class<?>> instantiated = new HashSet<>();

  /**
   * The members that are called virtually on each type, and the instances that it can stand for.
   */
  private final Map<Class<?>, Set<String>> calls = new HashMap<>();

  private final Map<Class<?>, List<Class<?>>> instances = new HashMap<>();

  CallGraph(View view, EntryPoints entries, boolean unconditionalOnly) throws Exception {
    this.view = view;
    this.entries = entries;
    this.unconditionalOnly = unconditionalOnly;
    for (String name : entries.classes) {
      enter(name);
    }
    while (!pending.isEmpty()) {
      Code code = pending.poll();
      for (int i = 0; i < code.references.size(); i++) {
        boolean taken = !code.guarded.get(i) && (!unconditionalOnly || code.unconditional.get(i));
        if (taken && followed.add(code.references.get(i))) {
          follow(code.references.get(i));
        }
      }
    }
  }

  private void enter(String name) throws Exception {
    ClassFile file = view.own.get(name);
    if (file == null) {
      return;
    }
    for (Code method : file.methods.values()) {
      // Declarative Services calls these whatever their access.
      boolean lifeCycle = method.member.matches("(activate|deactivate|<clinit>)\\(.*");
      int access = file.members.get(method.member);
      if (lifeCycle
          || Modifier.isPublic(access)
          || Modifier.isProtected(access) && isCallback(view.type(name), method.member)) {
        reach(method);
      }
    }
    if (view.type(name) != null) {
      instantiate(view.type(name));
    }
  }

  /** Whether a superclass outside the unit declares it (as doGet), or is missing and so may. */
  private boolean isCallback(Class<?> type, String member) throws Exception {
    while (type != null && view.ownFile(type) != null) {
      type = type.getSuperclass();
    }
    return type == null || view.declarer(type, member) != null;
  }

  private void follow(Reference reference) throws Exception {
    Class<?> type = view.type(reference.owner);
    if (type == null) {
      return;
    }
    if (reference.kind == Kind.NEW) {
      instantiate(type);
    } else if (reference.kind == Kind.LITERAL && !unconditionalOnly) {
      for (String provider : entries.providers(reference.owner)) {
        follow(new Reference(Kind.NEW, provider, null, false, null));
        follow(new Reference(Kind.SPECIAL, provider, "<init>()V", false, null));
      }
    } else if (reference.member != null) {
      if (reference.isStatic()) {
        initialize(type);
      }
      call(type, reference.member);
    }
    if (reference.kind == Kind.VIRTUAL
        && !unconditionalOnly
        && calls.computeIfAbsent(type, unused -> new HashSet<>()).add(reference.member)) {
      for (Class<?> instance : instances.getOrDefault(type, Collections.emptyList())) {
        call(instance, reference.member);
      }
    }
  }

  private void instantiate(Class<?> type) throws Exception {
    if (view.ownFile(type) == null || !instantiated.add(type)) {
      return;
    }
    initialize(type);
    for (Class<?> ancestor : view.loaded.lineage(type)) {
      instances.computeIfAbsent(ancestor, unused -> new ArrayList<>()).add(type);
      for (String member : calls.getOrDefault(ancestor, Collections.emptySet())) {
        call(type, member);
      }
    }
  }

  private void initialize(Class<?> type) throws Exception {
    for (Class<?> each = type;
        each != null && view.ownFile(each) != null;
        each = each.getSuperclass()) {
      call(each, "<clinit>()V");
    }
  }

  private void call(Class<?> type, String member) throws Exception {
    Class<?> declarer = view.declarer(type, member);
    ClassFile file = declarer == null ? null : view.ownFile(declarer);
    if (file != null && file.methods.containsKey(member)) {
      reach(file.methods.get(member));
    }
  }

  private void reach(Code method) {
    if (reached.add(method)) {
      pending.add(method);
    }
  }
}

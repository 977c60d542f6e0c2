package wholoaded.probe.scan.reach;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import wholoaded.probe.scan.EntryPoints;
import wholoaded.probe.scan.index.ClassFile;
import wholoaded.probe.scan.index.Code;
import wholoaded.probe.scan.index.Failures;
import wholoaded.probe.scan.index.Reference;
import wholoaded.probe.scan.link.JavaType;
import wholoaded.probe.scan.reach.Crossings.Arrival;
import wholoaded.probe.scan.reach.Step.Way;

/** Tells from the graph how near a run comes to a fault. A failure is one of {@link Failures}. */
public final class Usage {
  private static final int NOT_PUBLIC = Failures.of(IllegalAccessError.class.getName());

  private static final int LINKING =
      Failures.NO_CLASS | Failures.of(NoSuchMethodError.class.getName());

  private final CallGraph graph;
  private final EntryPoints entries;
  private final Map<Integer, Routes> routes = new ConcurrentHashMap<>();

  public Usage(CallGraph graph, EntryPoints entries) {
    this.graph = graph;
    this.entries = entries;
  }

  /** For the reference at this position. */
  public Reach of(Code code, int position, int failure) {
    if (code.isSkipped(position) || (code.caught(position) & failure) != 0) {
      return Reach.GUARDED;
    }
    boolean isOwn = entries.isOwn(code.owner);
    Reach reach = of(code, code.isUnconditional(position) || isOwn, failure);
    return code.isInAHandler(position) && !isOwn ? weaker(reach, Reach.IN_USE) : reach;
  }

  /** For a class's being linked, as it is before any of its code runs. */
  public Reach ofClass(ClassFile file, int failure) {
    Reach nearest = graph.uses(file) || graph.skips(file) ? Reach.GUARDED : Reach.UNUSED;
    for (Code code : file.methods().values()) {
      Reach reach = graph.of(code) == null ? Reach.GUARDED : of(code, true, failure);
      nearest = reach.compareTo(nearest) > 0 ? reach : nearest;
    }
    return nearest;
  }

  /** For reflection's coming to a class that does not load. */
  public Reach ofAttempt(String name, int failure) {
    Step attempt = graph.attemptAt(name);
    int doubt = attempt == null ? Routes.NONE : routes(failure).doubtAbout(attempt);
    return doubt == Routes.NONE ? Reach.UNUSED : of(doubt, true);
  }

  /** For a call of this method on an instance of the class. */
  public Reach ofCall(JavaType type, String member, int failure) {
    int doubt = routes(failure).doubtAbout(graph.instanceOf(type));
    return of(Math.max(doubt, doubtAboutCall(type, member, failure)), true);
  }

  /** Whether reached code calls this method on anything of that type. */
  public boolean isCalled(JavaType type, String member, int failure) {
    return doubtAboutCall(type, member, failure) < Way.GUESSED.doubt;
  }

  public boolean isReached(ClassFile file) {
    return graph.uses(file) && ofClass(file, 0).compareTo(Reach.REACHED) >= 0;
  }

  public boolean isInUse(ClassFile file) {
    return graph.uses(file);
  }

  /** How many branches may turn a run away on the surest way to one of these methods. */
  int branchesTo(Collection<Code> methods, int failure) {
    Routes ways = routes(failure);
    IntStream doubts = stepsOf(methods).mapToInt(ways::doubtAbout);
    return doubts.filter(each -> each != Routes.NONE).min().orElse(0) % Way.GUESSED.doubt;
  }

  /** The calls that lead to one of these methods, by the surest way that there is. */
  List<String> pathTo(Collection<Code> methods, int failure) {
    Routes ways = routes(failure);
    return stepsOf(methods)
        .filter(step -> ways.doubtAbout(step) != Routes.NONE)
        .min(Comparator.comparing(ways::doubtAbout).thenComparing(step -> step.number))
        .map(ways::pathTo)
        .orElse(Collections.emptyList());
  }

  /** Hands on the calls into other units, unless a failure to link would be caught. */
  public void passOn(Crossings crossings) {
    for (Map.Entry<JavaType, Map<Reference, Step>> type : graph.exits.entrySet()) {
      Routes ways = routes(LINKING);
      for (Map.Entry<Reference, Step> each : type.getValue().entrySet()) {
        int doubt = ways.doubtAbout(each.getValue());
        if (doubt != Routes.NONE) {
          Arrival arrival = new Arrival(doubt, ways.pathTo(each.getValue()));
          crossings.add(type.getKey().loader, each.getKey(), arrival);
        }
      }
    }
  }

  /** With reflection's attempt at their class. Any may be null. */
  private Stream<Step> stepsOf(Collection<Code> methods) {
    return methods.stream()
        .flatMap(each -> Stream.of(graph.of(each), graph.attemptAt(each.owner.name)));
  }

  private Reach of(Code code, boolean isUnconditional, int failure) {
    Step step = graph.of(code);
    if (step == null) {
      return weaker(ofClass(code.owner, failure), Reach.IN_USE);
    }
    return of(routes(failure).doubtAbout(step), isUnconditional);
  }

  private static Reach of(int doubt, boolean isUnconditional) {
    int guesses = doubt / Way.GUESSED.doubt;
    if (doubt == Routes.NONE) {
      return Reach.GUARDED;
    }
    if (guesses > 0) {
      return guesses == 1 && isUnconditional ? Reach.NAMED : Reach.IN_USE;
    }
    if (doubt == 0) {
      return isUnconditional ? Reach.SURE : Reach.NEEDED;
    }
    return isUnconditional ? Reach.NEEDED : Reach.REACHED;
  }

  private int doubtAboutCall(JavaType type, String member, int failure) {
    int least = Routes.NONE;
    for (JavaType ancestor : type.lineage()) {
      // Only a call through an interface needs the selected method to be public.
      if (ancestor.isInterface() || failure != NOT_PUBLIC) {
        least = Math.min(least, doubtAbout(graph.callOf(ancestor, member), member, failure));
      }
    }
    return least;
  }

  /** A wrapper passes on every method of its interface, whether anyone calls that or not. */
  private int doubtAbout(Step call, String member, int failure) {
    int doubt = routes(failure).doubtAbout(call);
    if (doubt == 0 || doubt == Routes.NONE) {
      return doubt;
    }
    Code caller = routes(failure).callerOf(call);
    boolean isPassedOn = caller != null && caller.member.equals(member);
    return isPassedOn ? doubt + Way.DOUBTED.doubt : doubt;
  }

  private Routes routes(int failure) {
    return routes.computeIfAbsent(failure, unused -> new Routes(graph, failure));
  }

  private static Reach weaker(Reach one, Reach other) {
    return one.compareTo(other) <= 0 ? one : other;
  }
}

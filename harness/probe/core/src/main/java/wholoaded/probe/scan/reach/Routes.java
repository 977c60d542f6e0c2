package wholoaded.probe.scan.reach;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.LinkedList;
import java.util.List;
import java.util.Queue;
import java.util.TreeMap;
import wholoaded.probe.scan.index.Code;
import wholoaded.probe.scan.index.Failures;
import wholoaded.probe.scan.reach.Step.Way;

/**
 * The surest way to each step of a graph, among those on which nothing catches one failure.
 *
 * <p>A handler for any Throwable may be a guard, or just where a server reports what went wrong. So
 * it shelters the code that it calls, but only up to a call with several targets. What lies behind
 * that counts as guessed. Each step therefore has two places in the search: exposed and sheltered.
 */
final class Routes {
  static final int NONE = Integer.MAX_VALUE;
  private static final int ANY = Failures.of(Throwable.class.getName());

  private final CallGraph graph;

  /** By place: the least doubt that is settled, the least so far, and the place before it. */
  private final int[] doubts;

  private final int[] offered;
  private final int[] previous;

  /** By number. The search looks this up for most edges, and an array is quicker than the steps. */
  private final boolean[] hasOneTarget;

  /**
   * By doubt, the places in their order of arrival, so that of equal ways the shortest is taken.
   */
  private final TreeMap<Integer, Queue<Integer>> waiting = new TreeMap<>();

  Routes(CallGraph graph, int failure) {
    this.graph = graph;
    hasOneTarget = new boolean[graph.steps.size()];
    graph.steps.forEach(each -> hasOneTarget[each.number] = each.hasOneTarget);
    doubts = new int[graph.steps.size() * 2];
    Arrays.fill(doubts, NONE);
    offered = doubts.clone();
    previous = new int[doubts.length];
    offer(place(graph.start.number, false), 0, -1);
    for (; !waiting.isEmpty(); waiting.pollFirstEntry()) {
      for (Queue<Integer> places = waiting.firstEntry().getValue(); !places.isEmpty(); ) {
        int place = places.remove();
        if (doubts[place] == NONE && doubts[place(place / 2, false)] == NONE) {
          doubts[place] = offered[place];
          leave(place, failure);
        }
      }
    }
  }

  /** The sum of the {@link Way#doubt} on the way, or NONE. The step may be null. */
  int doubtAbout(Step step) {
    return step == null ? NONE : doubts[place(step.number, false)];
  }

  /** The methods that lead to the step, from the first. */
  List<String> pathTo(Step step) {
    LinkedList<String> path = new LinkedList<>();
    for (int place = place(step.number, false); place >= 0; place = previous[place]) {
      if (stepAt(place).code != null) {
        path.addFirst(stepAt(place).code.toString());
      }
      path.addAll(0, stepAt(place).arrivesBy);
    }
    return path;
  }

  /** The last of them that is the unit's, or null. */
  Code callerOf(Step step) {
    int place = place(step.number, false);
    while (place >= 0 && stepAt(place).code == null) {
      place = previous[place];
    }
    return place < 0 ? null : stepAt(place).code;
  }

  private void leave(int place, int failure) {
    Step step = stepAt(place);
    boolean isSheltered = place != place(step.number, false);
    for (int edge = 0; edge < step.edgeCount(); edge++) {
      int to = step.to(edge);
      int together = step.together(edge);
      boolean isTheTarget = step.hasOneTarget || together != Step.NO_STEP && hasOneTarget[together];
      int doubt = doubts[place] + (isTheTarget ? 0 : step.doubt(edge));
      if (together == Step.NO_STEP) {
        boolean isCaught = (step.caught(edge) & failure) != 0;
        if (!isCaught || (step.caught(edge) & ANY) != 0) {
          offer(place(to, isSheltered || isCaught), doubt, place);
        }
      } else if (!isSheltered && doubts[place(together, false)] != NONE) {
        offer(place(to, false), doubt, place);
      } else if (Math.min(doubts[place(together, false)], doubts[place(together, true)]) != NONE) {
        offer(place(to, isTheTarget), doubt + (isTheTarget ? 0 : Way.GUESSED.doubt), place);
      }
    }
  }

  private void offer(int place, int doubt, int from) {
    if (doubt < offered[place]) {
      offered[place] = doubt;
      previous[place] = from;
      waiting.computeIfAbsent(doubt, unused -> new ArrayDeque<>()).add(place);
    }
  }

  private static int place(int step, boolean isSheltered) {
    return step * 2 + (isSheltered ? 1 : 0);
  }

  private Step stepAt(int place) {
    return graph.steps.get(place / 2);
  }
}

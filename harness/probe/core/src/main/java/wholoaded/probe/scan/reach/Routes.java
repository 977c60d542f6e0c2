package wholoaded.probe.scan.reach;

import java.util.Arrays;
import java.util.LinkedList;
import java.util.List;
import java.util.PriorityQueue;
import wholoaded.probe.scan.index.Code;
import wholoaded.probe.scan.index.Failures;
import wholoaded.probe.scan.reach.Step.Edge;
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

  /** The doubt, and then the order of arrival, so that of equal ways the shortest is taken. */
  private final PriorityQueue<long[]> queue =
      new PriorityQueue<>((one, other) -> Long.compare(one[0], other[0]));

  private int arrivals;

  Routes(CallGraph graph, int failure) {
    this.graph = graph;
    doubts = new int[graph.steps.size() * 2];
    Arrays.fill(doubts, NONE);
    offered = doubts.clone();
    previous = new int[doubts.length];
    offer(place(graph.start, false), 0, -1);
    while (!queue.isEmpty()) {
      int place = (int) queue.poll()[1];
      if (doubts[place] == NONE && doubtAbout(stepAt(place)) == NONE) {
        doubts[place] = offered[place];
        leave(place, failure);
      }
    }
  }

  /** The sum of the {@link Way#doubt} on the way, or NONE. The step may be null. */
  int doubtAbout(Step step) {
    return step == null ? NONE : doubts[place(step, false)];
  }

  /** The methods that lead to the step, from the first. */
  List<String> pathTo(Step step) {
    LinkedList<String> path = new LinkedList<>();
    for (int place = place(step, false); place >= 0; place = previous[place]) {
      if (stepAt(place).code != null) {
        path.addFirst(stepAt(place).code.toString());
      }
      path.addAll(0, stepAt(place).arrivesBy);
    }
    return path;
  }

  /** The last of them that is the unit's, or null. */
  Code callerOf(Step step) {
    int place = place(step, false);
    while (place >= 0 && stepAt(place).code == null) {
      place = previous[place];
    }
    return place < 0 ? null : stepAt(place).code;
  }

  private void leave(int place, int failure) {
    Step step = stepAt(place);
    boolean isSheltered = place != place(step, false);
    boolean hasOneTarget = hasOneTarget(step);
    for (Edge edge : step.edges) {
      boolean isTheTarget = hasOneTarget || edge.together != null && hasOneTarget(edge.together);
      int doubt = doubts[place] + (isTheTarget ? 0 : edge.doubt);
      boolean isCaught = (edge.caught & failure) != 0;
      if (edge.together == null) {
        if (!isCaught || (edge.caught & ANY) != 0) {
          offer(place(edge.to, isSheltered || isCaught), doubt, place);
        }
      } else if (!isSheltered && doubtAbout(edge.together) != NONE) {
        offer(place(edge.to, false), doubt, place);
      } else if (Math.min(doubtAbout(edge.together), doubts[place(edge.together, true)]) != NONE) {
        offer(place(edge.to, isTheTarget), doubt + (isTheTarget ? 0 : Way.GUESSED.doubt), place);
      }
    }
  }

  private void offer(int place, int doubt, int from) {
    if (doubt < offered[place]) {
      offered[place] = doubt;
      previous[place] = from;
      queue.add(new long[] {(long) doubt << 32 | ++arrivals, place});
    }
  }

  /** Whether it is a virtual call that can go to only one method. */
  private static boolean hasOneTarget(Step call) {
    for (int i = 0; call.isACall && i < call.edges.size(); i++) {
      if (call.edges.get(i).to != call.edges.get(0).to) {
        return false;
      }
    }
    return call.isACall;
  }

  private static int place(Step step, boolean isSheltered) {
    return step.number * 2 + (isSheltered ? 1 : 0);
  }

  private Step stepAt(int place) {
    return graph.steps.get(place / 2);
  }
}

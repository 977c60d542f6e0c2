package wholoaded.probe.scan.reach;

import java.util.Arrays;
import java.util.LinkedList;
import java.util.List;
import java.util.PriorityQueue;
import wholoaded.probe.scan.index.Code;
import wholoaded.probe.scan.reach.Step.Edge;
import wholoaded.probe.scan.reach.Step.Way;

/** The surest way to each step of a graph, among those on which nothing catches one failure. */
final class Routes {
  static final int NONE = Integer.MAX_VALUE;

  private final int[] doubts;
  private final Step[] previous;

  Routes(CallGraph graph, int failure) {
    doubts = new int[graph.steps.size()];
    previous = new Step[doubts.length];
    Arrays.fill(doubts, NONE);
    int[] offered = doubts.clone();
    // The doubt, and then the order of arrival, so that of equal ways the shortest is taken.
    PriorityQueue<long[]> queue = new PriorityQueue<>((a, b) -> Long.compare(a[0], b[0]));
    queue.add(new long[] {0, graph.start.number});
    for (int arrivals = 0; !queue.isEmpty(); ) {
      long[] next = queue.poll();
      Step step = graph.steps.get((int) next[1]);
      if (doubts[step.number] != NONE) {
        continue;
      }
      doubts[step.number] = (int) (next[0] >> 32);
      boolean hasOneTarget = step.code == null && hasOneTarget(step);
      for (Edge edge : step.edges) {
        boolean isOpen = edge.together == null || doubts[edge.together.number] != NONE;
        boolean isTheTarget = hasOneTarget || edge.together != null && hasOneTarget(edge.together);
        int doubt = doubts[step.number] + (isTheTarget ? 0 : edge.doubt);
        if (isOpen && (edge.caught & failure) == 0 && doubt < offered[edge.to.number]) {
          offered[edge.to.number] = doubt;
          previous[edge.to.number] = step;
          queue.add(new long[] {(long) doubt << 32 | ++arrivals, edge.to.number});
        }
      }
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

  /** The sum of the {@link Way#doubt} on the way, or NONE. The step may be null. */
  int doubtAbout(Step step) {
    return step == null ? NONE : doubts[step.number];
  }

  /** The methods that lead to the step, from the first. */
  List<String> pathTo(Step step) {
    LinkedList<String> path = new LinkedList<>();
    for (Step each = step; each != null; each = previous[each.number]) {
      if (each.code != null) {
        path.addFirst(each.code.toString());
      }
      path.addAll(0, each.arrivesBy);
    }
    return path;
  }

  /** The last of them that is the unit's, or null. */
  Code callerOf(Step step) {
    Step each = step;
    while (each != null && each.code == null) {
      each = previous[each.number];
    }
    return each == null ? null : each.code;
  }
}

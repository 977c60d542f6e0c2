package wholoaded.probe.scan.reach;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import wholoaded.probe.scan.index.Code;

/** A node of the {@link CallGraph}: a method, an instance of a class, or a virtual call. */
final class Step {
  /** Why an edge is there, as far as that tells whether it is taken. */
  enum Way {
    ALWAYS(0),
    /** A branch may skip it, or it is one of several targets of a call. */
    SOMETIMES(1),
    /** Reflection may use a name, or a handler may run. */
    GUESSED(1000),
    /** It takes a setting, a bean or a caller that is not known to be there. */
    DOUBTED(2000);

    /** What it adds to the doubt about a path. */
    final int doubt;

    Way(int doubt) {
      this.doubt = doubt;
    }

    Way orWeaker(Way other) {
      return compareTo(other) >= 0 ? this : other;
    }
  }

  /** In place of a step's number. */
  static final int NO_STEP = -1;

  /** An edge is four numbers, since a large graph has a million, which objects would slow down. */
  private static final int EDGE = 4;

  private static final int[] NO_EDGES = {};

  /** Its place among the steps of its graph. */
  final int number;

  /** Null unless it is a method. */
  final Code code;

  /** Whether it is a virtual call that can go to only one method, as far as its edges show. */
  boolean hasOneTarget;

  /** The methods of other units that lead to it. */
  List<String> arrivesBy = Collections.emptyList();

  private int[] edges = NO_EDGES;
  private int edgeCount;

  Step(int number, Code code) {
    this.number = number;
    this.code = code;
  }

  /** Does nothing for a step of null. */
  void leadTo(Step step, Way way, int caught) {
    if (step != null) {
      addEdge(step, way.doubt, caught, NO_STEP);
    }
  }

  void addEdge(Step to, int doubt, int caught, int together) {
    int at = edgeCount++ * EDGE;
    if (at == edges.length) {
      edges = Arrays.copyOf(edges, Math.max(at * 2, EDGE));
    }
    edges[at] = to.number;
    edges[at + 1] = doubt;
    edges[at + 2] = caught;
    edges[at + 3] = together;
    hasOneTarget &= to.number == to(0);
  }

  int edgeCount() {
    return edgeCount;
  }

  /** The number of the step that an edge leads to. */
  int to(int edge) {
    return edges[edge * EDGE];
  }

  /** What it adds to the doubt about a path. */
  int doubt(int edge) {
    return edges[edge * EDGE + 1];
  }

  /** The {@link Failures} that a handler around it gets over. */
  int caught(int edge) {
    return edges[edge * EDGE + 2];
  }

  /** A virtual call leads to a method only together with an instance, and the reverse. */
  int together(int edge) {
    return edges[edge * EDGE + 3];
  }
}

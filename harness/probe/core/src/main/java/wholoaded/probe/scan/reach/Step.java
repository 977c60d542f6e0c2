package wholoaded.probe.scan.reach;

import java.util.ArrayList;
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

  static final class Edge {
    final Step to;

    /** What it adds to the doubt about a path. */
    final int doubt;

    /** The {@link Failures} that a handler around it gets over. */
    final int caught;

    /** A virtual call leads to a method only together with an instance, and the reverse. */
    final Step together;

    Edge(Step to, int doubt, int caught, Step together) {
      this.to = to;
      this.doubt = doubt;
      this.caught = caught;
      this.together = together;
    }
  }

  /** Its place among the steps of its graph. */
  final int number;

  /** Null unless it is a method. */
  final Code code;

  final List<Edge> edges = new ArrayList<>(0);

  /** Whether it is a virtual call, whose edges lead to its targets. */
  boolean isACall;

  /** The methods of other units that lead to it. */
  List<String> arrivesBy = Collections.emptyList();

  Step(int number, Code code) {
    this.number = number;
    this.code = code;
  }

  /** Does nothing for a step of null. */
  void leadTo(Step step, Way way, int caught) {
    if (step != null) {
      edges.add(new Edge(step, way.doubt, caught, null));
    }
  }
}

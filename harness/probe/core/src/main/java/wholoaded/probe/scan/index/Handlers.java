package wholoaded.probe.scan.index;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Label;

/** The exception table of one method, and which {@link Failures} it gets over where. */
final class Handlers {
  private final Flow flow;
  private final List<Handler> table = new ArrayList<>(0);

  Handlers(Flow flow) {
    this.flow = flow;
  }

  void add(Label start, Label end, Label target, String type) {
    table.add(new Handler(start, end, target, type));
  }

  /** Once the whole method has been read. */
  void guard(Code code) {
    for (Handler handler : table) {
      // One that throws again guards nothing, whatever it wraps the error in.
      if (handler.caught != 0 && flow.recoversAt(handler.target)) {
        int caught = handler.caught & ~takenBefore(handler);
        code.guard(flow.position(handler.start), flow.position(handler.end), caught);
        code.owner.caughtAnywhere |= caught;
      }
    }
  }

  /** What the earlier clauses of its try statement catch. If they throw it again, it is lost. */
  private int takenBefore(Handler handler) {
    int taken = 0;
    for (Handler earlier : table.subList(0, table.indexOf(handler))) {
      if (earlier.start == handler.start
          && earlier.end == handler.end
          && !covers(handler.target, earlier.target)) {
        taken |= earlier.caught;
      }
    }
    return taken;
  }

  /** Whether what is thrown at {@code place} can come to the handler at {@code target}. */
  private boolean covers(Label target, Label place) {
    return table.stream()
        .anyMatch(each -> each.target == target && flow.isBetween(place, each.start, each.end));
  }

  private static final class Handler {
    final Label start;
    final Label end;
    final Label target;
    final int caught;

    Handler(Label start, Label end, Label target, String type) {
      this.start = start;
      this.end = end;
      this.target = target;
      caught = Failures.caughtBy(type);
    }
  }
}

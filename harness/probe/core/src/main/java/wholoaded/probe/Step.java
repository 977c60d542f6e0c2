package wholoaded.probe;

import static wholoaded.probe.inspect.Thrown.attempt;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.json.JSONObject;

/**
 * What a step has the runtime do, apart from how its result is written down. So several can run at
 * once, while the probe's own look at the loaders stays on the session's thread.
 */
final class Step {
  /** Makes a reply of what the work returned or threw. */
  interface Reporter {
    JSONObject report(Object result) throws Exception;
  }

  private final Callable<Object> work;
  private final Reporter reporter;

  Step(Callable<Object> work, Reporter reporter) {
    this.work = work;
    this.reporter = reporter;
  }

  JSONObject take() throws Exception {
    return reporter.report(attempt(work));
  }

  /** Each has a thread of its own. None begins until all can, and none is told until all end. */
  static List<JSONObject> takeAtOnce(List<Step> steps) throws Exception {
    CyclicBarrier ready = new CyclicBarrier(steps.size());
    List<FutureTask<Object>> tasks = new ArrayList<>();
    for (Step step : steps) {
      FutureTask<Object> task =
          new FutureTask<>(
              () -> {
                ready.await();
                return attempt(step.work);
              });
      tasks.add(task);
      new Thread(task, "wholoaded-at-once-" + tasks.size()).start();
    }
    List<Object> results = new ArrayList<>();
    for (FutureTask<Object> task : tasks) {
      results.add(resultOf(task));
    }
    List<JSONObject> replies = new ArrayList<>();
    for (int i = 0; i < steps.size(); i++) {
      replies.add(steps.get(i).reporter.report(results.get(i)));
    }
    return replies;
  }

  private static Object resultOf(FutureTask<Object> task) throws Exception {
    try {
      return task.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof Exception ? (Exception) e.getCause() : e;
    }
  }
}

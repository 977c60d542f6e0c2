package wholoaded.probe;

import static java.util.Collections.emptyList;

import java.lang.instrument.Instrumentation;
import java.util.List;
import java.util.ServiceLoader;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.UnaryOperator;
import org.json.JSONObject;
import wholoaded.agent.Noticeboard;
import wholoaded.probe.deploy.FailureLog;
import wholoaded.probe.deploy.Host;
import wholoaded.probe.deploy.HostProvider;
import wholoaded.probe.deploy.Plan;
import wholoaded.probe.inspect.BadRequest;
import wholoaded.probe.inspect.Definitions;
import wholoaded.probe.inspect.Internals;

/**
 * Turns one JSON request into one JSON reply. One session is open at a time. The harness's {@code
 * engine/protocol.py} defines every message.
 */
public final class Probe implements UnaryOperator<String> {
  private final Definitions definitions = new Definitions();
  private final ServiceLoader<HostProvider> providers =
      ServiceLoader.load(HostProvider.class, Probe.class.getClassLoader());
  private final List<String> notes;
  private ExecutorService thread;
  private Session session;

  /** The reply to a request that came with the JVM's options, until it is asked for. */
  private Future<JSONObject> early;

  public Probe(Instrumentation instrumentation) throws ReflectiveOperationException {
    Internals.open(instrumentation);
    notes = Boolean.getBoolean("wholoaded.guarded") ? Guard.set(instrumentation) : emptyList();
    definitions.watch(instrumentation);
    for (HostProvider provider : providers) {
      provider.prepare(instrumentation);
    }
    String first = System.clearProperty("wholoaded.first");
    early = first == null ? null : submit(first);
    HttpEndpoint.openIfAsked(this);
  }

  @Override
  public synchronized String apply(String text) {
    Future<JSONObject> reply = early == null ? submit(text) : early;
    early = null;
    while (true) {
      try {
        return JsonText.of(new JSONObject().put("status", "done").put("reply", reply.get()));
      } catch (ExecutionException e) {
        return JsonText.of(failure(e.getCause()));
      } catch (InterruptedException e) {
        // JPype does this on System.exit. The harness should see the exit, and not an answer.
      }
    }
  }

  private Future<JSONObject> submit(String text) {
    JSONObject request = new JSONObject(text);
    if (request.getString("op").equals("open")) {
      thread = Executors.newSingleThreadExecutor(Probe::sessionThread);
    }
    return thread.submit(() -> answer(request));
  }

  private JSONObject answer(JSONObject request) throws Exception {
    switch (request.getString("op")) {
      case "open":
        Noticeboard.NOTES.clear();
        Host host = open(new Plan(request));
        host.notes.addAll(notes);
        session = new Session(host, definitions);
        return session.overview();
      case "ask":
        return session.question(request).take();
      case "act":
        return session.action(request).take();
      case "atonce":
        return session.atOnce(request);
      case "scan":
        return session.scan(request);
      case "resolve":
        return session.resolve(request);
      case "read":
        return session.read(request);
      case "finish":
        return session.finishStart();
      case "get":
        return session.get(request);
      case "recorded":
        return session.recording();
      case "describe":
        return session.describe();
      case "close":
        thread.shutdown();
        session.close();
        session = null;
        return new JSONObject();
      default:
        throw new IllegalArgumentException(request.getString("op"));
    }
  }

  private Host open(Plan plan) throws Exception {
    for (HostProvider provider : providers) {
      if (provider.family().equals(plan.family)) {
        return provider.open(plan);
      }
    }
    throw new IllegalStateException("The host jar has no HostProvider for " + plan.family);
  }

  /**
   * Frameworks read the call stack and change the context loader, so each session has a Java thread
   * of its own that starts out as a main thread would.
   */
  private static Thread sessionThread(Runnable work) {
    Thread thread = new Thread(work, "wholoaded");
    thread.setDaemon(true);
    thread.setContextClassLoader(ClassLoader.getSystemClassLoader());
    return thread;
  }

  private static JSONObject failure(Throwable problem) {
    if (problem instanceof BadRequest) {
      return new JSONObject()
          .put("status", "refused")
          .put("cause", problem.getMessage())
          .put("hint", ((BadRequest) problem).hint);
    }
    System.err.println(FailureLog.trace(problem));
    return new JSONObject().put("status", "failed").put("cause", problem.toString());
  }
}

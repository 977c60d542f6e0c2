package wholoaded.probe;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static wholoaded.probe.inspect.Thrown.attempt;
import static wholoaded.probe.inspect.Thrown.message;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.json.JSONArray;
import org.json.JSONObject;
import wholoaded.probe.deploy.Garbage;
import wholoaded.probe.deploy.Host;
import wholoaded.probe.deploy.Response;
import wholoaded.probe.files.Jdk;
import wholoaded.probe.inspect.Definitions;
import wholoaded.probe.inspect.Inspector;
import wholoaded.probe.inspect.Internals;
import wholoaded.probe.inspect.Listed;
import wholoaded.probe.inspect.Node;
import wholoaded.probe.inspect.Origins;
import wholoaded.probe.inspect.Questions;
import wholoaded.probe.inspect.Unit;
import wholoaded.probe.scan.EntryPoints;
import wholoaded.probe.scan.ScannedUnit;
import wholoaded.probe.scan.UnitScan;
import wholoaded.probe.scan.link.ClassBytes;
import wholoaded.probe.scan.link.LoadedClasses;
import wholoaded.probe.scan.reach.Conventions;
import wholoaded.probe.scan.reach.Crossings;

/** One deployment in one runtime: runs steps there and writes down what they gave. */
final class Session {
  private final Host host;
  private final Inspector inspector;
  private final Origins origins;
  private final LoadedClasses loaded;

  private final Crossings crossings = new Crossings();
  private boolean hasScanned;

  Session(Host host, Definitions definitions) {
    this.host = host;
    inspector = host.inspector();
    origins = new Origins(inspector, definitions);
    loaded = new LoadedClasses(inspector, origins);
  }

  JSONObject overview() {
    JSONArray units = new JSONArray();
    host.units().forEach(unit -> units.put(unit.name()));
    return new JSONObject().put("units", units).put("notes", host.notes);
  }

  Step question(JSONObject request) throws Exception {
    Unit unit = host.unitToAsk(request.getString("unit"));
    String name = request.getString("name");
    String via = request.getString("via");
    boolean viaContext = via.equals("context");
    Object known =
        attempt(
            () ->
                Internals.findLoaded(
                    viaContext ? unit.contextLoader() : unit.loaderIfReady(), name));
    String entry = via.contains("resource") ? name.replaceFirst("^/", "") : Origins.entry(name);
    Object missed = attempt(() -> unit.hasCachedMiss(entry));
    JSONObject before =
        new JSONObject()
            .put("known", known instanceof Class)
            .put("in_module", !via.contains("resource") && Jdk.isInModule(Origins.entry(name)))
            .put("missed", Boolean.TRUE.equals(missed));
    return new Step(
        () -> Questions.ask(unit, name, via),
        result -> withAnswers(before, unit, via, entry, result));
  }

  private JSONObject withAnswers(
      JSONObject reply, Unit unit, String via, String entry, Object result) throws Exception {
    inspector.epoch(); // Asking may have added a wire.
    if (via.equals("context")) {
      Object context = attempt(unit::contextLoader);
      reply.putOpt(
          "context",
          context instanceof ClassLoader ? inspector.nodeOf((ClassLoader) context).id : null);
    }
    return reply
        .put("unit", unit.name())
        .put("asked", inspector.node(unit.key()).id)
        .put("answers", answers(result, via.equals("service") ? null : entry))
        .put(
            "epoch",
            inspector.epoch() + "." + inspector.nodes().size()); // An answer may add a loader.
  }

  Step action(JSONObject step) throws Exception {
    inspector.forget(); // So that nothing here keeps a loader alive.
    return new Step(
        () -> new Actions(host).perform(step),
        result -> {
          inspector.forget();
          return overview().put("answers", answers(result, null));
        });
  }

  JSONObject atOnce(JSONObject request) throws Exception {
    JSONArray requests = request.getJSONArray("requests");
    List<Step> steps = new ArrayList<>();
    for (int i = 0; i < requests.length(); i++) {
      JSONObject each = requests.getJSONObject(i);
      steps.add(each.getString("op").equals("ask") ? question(each) : action(each));
    }
    return new JSONObject().put("replies", Step.takeAtOnce(steps));
  }

  JSONObject scan(JSONObject request) throws Exception {
    if (!hasScanned) {
      Garbage.collectIfMuch();
      hasScanned = true;
    }
    Unit unit = host.units().get(request.getInt("position"));
    UnitScan.Runtime runtime =
        new UnitScan.Runtime() {
          @Override
          public void findEntryPoints(EntryPoints entries) throws Exception {
            host.findEntryPoints(unit, entries);
          }

          @Override
          public void check(ScannedUnit scanned) throws Exception {
            host.check(unit, scanned);
          }
        };
    Conventions conventions = new Conventions(request);
    File indexes = request.isNull("indexes") ? null : new File(request.getString("indexes"));
    return new UnitScan(loaded, crossings, unit, request.getInt("threads"), indexes)
        .run(runtime, conventions);
  }

  /** Asks each question in turn, and stops after the first that adds a wire. */
  JSONObject resolve(JSONObject request) throws Exception {
    JSONArray questions = request.getJSONArray("questions");
    JSONArray outcomes = new JSONArray();
    Map<String, Unit> units = new HashMap<>();
    int epoch = inspector.epoch();
    for (int i = 0; i < questions.length() && epoch == inspector.epoch(); i++) {
      JSONObject question = questions.getJSONObject(i);
      Unit unit = units.computeIfAbsent(question.getString("unit"), host::unit);
      outcomes.put(loaded.toJson(attempt(() -> unit.load(question.getString("name")))));
    }
    return new JSONObject().put("outcomes", outcomes);
  }

  JSONObject read(JSONObject request) throws Exception {
    return new ClassBytes(loaded, host.unitToAsk(request.getString("unit")))
        .read(request.getString("name"), request.getString("via"), request.getString("user"));
  }

  JSONObject finishStart() throws Exception {
    host.finishStart();
    return failures();
  }

  JSONObject get(JSONObject request) throws Exception {
    Response response = host.get(host.unit(request.getString("unit")), request.getString("path"));
    return failures().put("status", response.status).put("location", response.location);
  }

  private JSONObject failures() {
    return new JSONObject().put("failures", host.failures.take());
  }

  /** The harness cannot read the recording by itself in a container. */
  JSONObject recording() throws IOException {
    File[] files = host.plan.file(".recording").listFiles();
    byte[] bytes = files.length == 0 ? new byte[0] : Files.readAllBytes(files[0].toPath());
    return new JSONObject().put("text", new String(bytes, US_ASCII));
  }

  JSONObject describe() throws Exception {
    JSONArray nodes = new JSONArray();
    for (Node node : inspector.nodes()) {
      nodes.put(node.toJson());
    }
    return new JSONObject().put("nodes", nodes).put("settings", inspector.settings());
  }

  void close() throws Exception {
    host.close();
    inspector.forget();
  }

  private JSONArray answers(Object result, String entry) throws Exception {
    List<?> results = result instanceof List ? (List<?>) result : Collections.singletonList(result);
    JSONArray answers = new JSONArray();
    for (Object each : results.isEmpty() ? Collections.singletonList(null) : results) {
      String looked =
          entry == null && each instanceof Class
              ? Origins.entry(((Class<?>) each).getName())
              : entry;
      JSONObject answer = answer(each, entry);
      if (entry == null && looked != null) {
        answer.put("in_module", Jdk.isInModule(looked));
      }
      answers.put(looked == null ? answer : answer.put("copies", origins.copies(looked)));
    }
    return answers;
  }

  private JSONObject answer(Object result, String entry) throws Exception {
    if (result == null) {
      return error("not-found", "");
    } else if (result == Host.DONE) {
      return new JSONObject();
    } else if (result instanceof Throwable) {
      return error(result.getClass().getName(), message((Throwable) result));
    } else if (result == Inspector.BOOTSTRAP || result instanceof ClassLoader) {
      return inspector
          .nodeOf(result == Inspector.BOOTSTRAP ? null : (ClassLoader) result)
          .reference();
    } else if (result instanceof String || result instanceof Number || result instanceof Boolean) {
      return new JSONObject().put("value", result.toString());
    } else if (result instanceof Listed) {
      Listed listed = (Listed) result;
      JSONObject file =
          listed.path.endsWith("/") ? new JSONObject() : answer(listed.url, listed.path);
      return file.put("value", listed.path);
    } else if (result instanceof URL && entry != null) {
      Object found = attempt(() -> origins.ofResource((URL) result, entry));
      return found instanceof JSONObject ? (JSONObject) found : answer(found, entry);
    }
    return origins.ofClass(result instanceof Class ? (Class<?>) result : result.getClass());
  }

  private static JSONObject error(String type, String message) {
    return new JSONObject()
        .put("error", new JSONObject().put("type", type).put("message", message));
  }
}

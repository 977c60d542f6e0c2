package wholoaded.probe.scan.link;

import java.util.Base64;
import org.json.JSONArray;
import org.json.JSONObject;
import wholoaded.probe.files.Copy;
import wholoaded.probe.files.Jdk;
import wholoaded.probe.files.Modules;
import wholoaded.probe.files.Root;
import wholoaded.probe.inspect.Internals;
import wholoaded.probe.inspect.Node;
import wholoaded.probe.inspect.Origins;
import wholoaded.probe.inspect.Questions;
import wholoaded.probe.inspect.Thrown;
import wholoaded.probe.inspect.Unit;

/** Hands over the files of one class, so that the harness can tell which members each has. */
public final class ClassBytes {
  private final LoadedClasses loaded;
  private final Unit unit;

  public ClassBytes(LoadedClasses loaded, Unit unit) {
    this.loaded = loaded;
    this.unit = unit;
  }

  /** The protocol's {@code ReadReply}. A {@code user} that does not load is passed over. */
  public JSONObject read(String name, String via, String user) throws Exception {
    Object found = user.isEmpty() ? null : Thrown.attempt(() -> unit.load(user));
    Class<?> caller = found instanceof Class ? (Class<?>) found : null;
    Object outcome = Thrown.attempt(() -> ask(name, via, caller));
    JSONObject reply =
        new JSONObject().put("outcome", loaded.toJson(outcome)).put("copies", copies(name));
    if (!(outcome instanceof Class)) {
      return reply;
    }
    Class<?> type = (Class<?>) outcome;
    JSONArray lineage = new JSONArray();
    for (JavaType each : loaded.of(type).lineage()) {
      Copy copy = loaded.copy(each);
      lineage.put(copy == null ? "" : encoded(copy));
    }
    if (Modules.isInNamedModule(type)) {
      Class<?> from = caller != null ? caller : Questions.insiderOf(unit);
      reply.put("is_exported", Modules.exportsTo(type, from));
      reply.put("is_open", Modules.opensTo(type, from));
    }
    return reply.put("lineage", lineage);
  }

  private Object ask(String name, String via, Class<?> caller) throws Exception {
    if (via.equals("link")) {
      Class<?> type = unit.load(name);
      Internals.link(type);
      return type;
    }
    if (caller == null || caller.getClassLoader() == unit.loader()) {
      return Questions.ask(unit, name, via);
    }
    return Class.forName(name, false, caller.getClassLoader());
  }

  private JSONObject copies(String name) throws Exception {
    String entry = Origins.entry(name);
    JSONObject copies = new JSONObject();
    Copy jdk = Jdk.copy(entry, loaded.inspector.rootCache);
    if (jdk != null) {
      copies.put(jdk.source, encoded(jdk));
    }
    for (Node node : loaded.inspector.nodes()) {
      for (Root root : node.roots) {
        root.copies(entry).forEach(copy -> copies.put(copy.source, encoded(copy)));
      }
    }
    return copies;
  }

  private static String encoded(Copy copy) {
    return Base64.getEncoder().encodeToString(copy.bytes);
  }
}

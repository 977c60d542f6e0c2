package wholoaded.probe;

import java.io.File;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Base64;
import java.util.function.Supplier;
import org.json.JSONArray;
import org.json.JSONObject;
import wholoaded.agent.Noticeboard;
import wholoaded.probe.deploy.Garbage;
import wholoaded.probe.deploy.Host;
import wholoaded.probe.inspect.BadRequest;
import wholoaded.probe.inspect.Contents;
import wholoaded.probe.inspect.Inspector;
import wholoaded.probe.inspect.Unit;

/** The steps that every runtime has. The rest belong to its {@link Host}. */
final class Actions {
  private static final long HOUR = 3_600_000;

  private final Host host;

  Actions(Host host) {
    this.host = host;
  }

  Object perform(JSONObject step) throws Exception {
    String verb = step.getString("verb");
    String target = step.getString("target");
    JSONObject details = step.getJSONObject("details");
    switch (verb) {
      case "call":
        return call(target, host.unit(step.getString("unit")), details);
      case "cast":
        Object instance =
            host.unit(step.getString("unit")).load(target).getConstructor().newInstance();
        return host.unit(details.getString("in"))
            .load(details.getString("to"))
            .cast(instance)
            .getClass();
      case "read":
        return Contents.read(
            host.unit(step.getString("unit")), target, details.optString("via", "resource"));
      case "package":
        Package found = host.unit(step.getString("unit")).load(target).getPackage();
        return found == null ? null : attribute(found, details.getString("attribute"));
      case "note":
        Supplier<Object> note = Noticeboard.NOTES.get(target);
        return note == null ? null : note.get();
      case "keep":
        return host.keep(target, host.unit(step.getString("unit")).loader());
      case "same":
        return host.unit(target).loader() == host.unit(step.getString("unit")).loader();
      case "parent":
        ClassLoader parent = host.unit(target).loader().getParent();
        return parent == null ? Inspector.BOOTSTRAP : parent;
      case "node":
        return host.inspector().id(host.unit(target).key());
      case "collected":
        return collected(new WeakReference<>(host.release(target)));
      case "write":
        write(step.getJSONObject("files"));
        return Host.DONE;
      case "touch":
        File touched = existing(target);
        return touched.setLastModified(touched.lastModified() + HOUR) ? Host.DONE : null;
      case "delete":
        Files.delete(existing(target).toPath());
        return Host.DONE;
      default:
        return host.act(verb, target, details.putOpt("from", step.optString("unit", null)));
    }
  }

  /** Calls a public static method, whose parameters are texts or the loaders of named units. */
  private Object call(String target, Unit unit, JSONObject details) throws Exception {
    JSONArray given = details.optJSONArray("args", new JSONArray());
    int dot = target.lastIndexOf('.');
    Method method = find(unit.load(target.substring(0, dot)), target.substring(dot + 1), given);
    Object[] arguments = new Object[given.length()];
    for (int i = 0; i < arguments.length; i++) {
      boolean loader = method.getParameterTypes()[i] == ClassLoader.class;
      arguments[i] = loader ? host.unit(given.getString(i)).loader() : given.getString(i);
    }
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    thread.setContextClassLoader(
        details.has("context")
            ? host.unit(details.getString("context")).loader()
            : unit.contextLoader());
    try {
      Object result = method.invoke(null, arguments);
      return method.getReturnType() == void.class ? Host.DONE : result;
    } finally {
      thread.setContextClassLoader(before);
    }
  }

  private static Method find(Class<?> type, String name, JSONArray given) {
    for (Method method : type.getMethods()) {
      if (method.getName().equals(name)
          && Modifier.isStatic(method.getModifiers())
          && method.getParameterCount() == given.length()
          && Arrays.stream(method.getParameterTypes())
              .allMatch(each -> each == ClassLoader.class || each.isAssignableFrom(String.class))) {
        return method;
      }
    }
    throw new BadRequest(
        type.getName()
            + " has no public static "
            + name
            + " of "
            + given.length()
            + " texts or loaders.");
  }

  private static Object attribute(Package found, String name) {
    switch (name) {
      case "Specification-Title":
        return found.getSpecificationTitle();
      case "Specification-Version":
        return found.getSpecificationVersion();
      case "Specification-Vendor":
        return found.getSpecificationVendor();
      case "Implementation-Title":
        return found.getImplementationTitle();
      case "Implementation-Version":
        return found.getImplementationVersion();
      case "Implementation-Vendor":
        return found.getImplementationVendor();
      case "Sealed":
        return found.isSealed();
      default:
        throw new BadRequest("A package has no attribute called " + name + ".");
    }
  }

  private static boolean collected(WeakReference<ClassLoader> loader) throws InterruptedException {
    return !Garbage.survives(() -> loader.get() != null);
  }

  private void write(JSONObject files) throws IOException {
    for (String path : files.keySet()) {
      File file = host.plan.file(path);
      Files.createDirectories((path.endsWith("/") ? file : file.getParentFile()).toPath());
      if (!path.endsWith("/")) {
        Files.deleteIfExists(file.toPath()); // A loader may have the old one open.
        Files.write(file.toPath(), Base64.getDecoder().decode(files.getString(path)));
      }
    }
  }

  private File existing(String path) {
    if (!host.plan.file(path).exists()) {
      throw new BadRequest("The deployment has no file " + path + ".");
    }
    return host.plan.file(path);
  }
}

package wholoaded.probe.datax;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.json.JSONObject;
import wholoaded.probe.deploy.Host;
import wholoaded.probe.deploy.Plan;
import wholoaded.probe.files.Jdk;
import wholoaded.probe.inspect.Inspector;
import wholoaded.probe.inspect.Unit;
import wholoaded.probe.scan.EntryPoints;

/** A DataX-style host whose {@code lib/} is this JVM's class path. */
final class DataxHost extends Host {
  private static final String HOOK = "com.alibaba.datax.common.spi.Hook";
  private static final Pattern CODE = Pattern.compile("Code:\\[([^]]+)]");

  private final List<Unit> plugins = new ArrayList<>();
  private final Map<String, String> pluginClasses = new HashMap<>();
  private final Inspector inspector;

  DataxHost(Plan plan) throws ClassNotFoundException, IOException {
    super(plan);
    Class<?> jarLoader = Class.forName(plan.details.getString("jar_loader"), false, Jdk.APP);
    inspector = new DataxInspector(() -> plugins, jarLoader, !plan.userFiles);
    System.setProperty("datax.home", plan.file(plan.details.getString("home")).getPath());
    String jar =
        inspector.rootCache.locate(jarLoader.getProtectionDomain().getCodeSource().getLocation());
    if (plan.userFiles && jar.startsWith(plan.file(plan.details.getString("home")) + "/")) {
      notes.add(
          "Ran the JarLoader of " + jar + " and what it calls, to make the plugins' loaders.");
    }
    for (JSONObject each : plan.objects("plugins")) {
      String name = each.getString("id");
      pluginClasses.put(name, each.getString("entry"));
      plugins.add(
          plan.userFiles
              ? new LonePlugin(name, plan.file(each.getString("path")), jarLoader)
              : new RegisteredPlugin(name));
    }
  }

  @Override
  public Inspector inspector() {
    return inspector;
  }

  @Override
  public void findEntryPoints(Unit unit, EntryPoints entries) {
    String named = pluginClasses.get(unit.name());
    if (unit.name().startsWith("hook/")) {
      entries.providers(HOOK).stream().limit(1).forEach(entries::addOwn); // Only the first runs.
    } else if (unit.name().startsWith("transformer/")) {
      entries.addOwn(named);
    } else {
      entries.addOwn(named + "$Job");
      entries.addOwn(named + "$Task");
    }
  }

  @Override
  public List<Unit> units() {
    return plugins;
  }

  /** The registry may know a plugin that arrived after the deployment. */
  @Override
  public Unit unit(String name) {
    if (!plan.userFiles
        && name.matches("(reader|writer)/.+")
        && plugins.stream().noneMatch(each -> each.name().equals(name))) {
      plugins.add(new RegisteredPlugin(name));
    }
    return super.unit(name);
  }

  @Override
  public Object act(String verb, String target, JSONObject details) throws Exception {
    switch (verb) {
      case "job":
        return job(target);
      case "job_class":
        return Registry.lookUp("loadJobPlugin", target).getClass();
      case "task_class":
        return Registry.lookUp("loadTaskPlugin", target).getClass();
      default:
        return super.act(verb, target, details);
    }
  }

  /** Runs a job file. Gives "ok", the host's error code, or what else was thrown. */
  private String job(String path) throws Exception {
    String[] arguments = {"-job", plan.file(path).getPath(), "-jobid", "-1", "-mode", "standalone"};
    try {
      Registry.call("Engine", "entry", (Object) arguments);
      return "ok";
    } catch (InvocationTargetException e) {
      Matcher code = CODE.matcher(String.valueOf(e.getCause().getMessage()));
      if (code.find()) {
        return code.group(1);
      }
      throw e;
    }
  }

  @Override
  public void close() {} // A JVM takes one deployment only.
}

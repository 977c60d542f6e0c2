package wholoaded.probe.boot;

import java.lang.instrument.Instrumentation;
import java.net.URLClassLoader;
import java.util.Collections;
import java.util.List;
import wholoaded.probe.deploy.Host;
import wholoaded.probe.deploy.Plan;
import wholoaded.probe.deploy.Response;
import wholoaded.probe.files.Jdk;
import wholoaded.probe.files.Root;
import wholoaded.probe.inspect.Inspector;
import wholoaded.probe.inspect.Unit;
import wholoaded.probe.scan.Effect;
import wholoaded.probe.scan.EntryPoints;
import wholoaded.probe.scan.ScannedUnit;
import wholoaded.probe.scan.index.ClassFile;

/** One executable archive, whose own launcher makes the loader. */
final class BootHost extends Host {
  private final Unit application = new Application();
  private final BootInspector inspector;
  private final Root archive;
  private final MainThread main;
  private final boolean hasLauncher;

  /**
   * The launcher's loader. An application that was extracted has none, and is on the class path.
   */
  private final class Application implements Unit {
    @Override
    public String name() {
      return BootInspector.LABEL;
    }

    @Override
    public ClassLoader loader() throws Exception {
      if (!hasLauncher) {
        return Jdk.APP;
      }
      if (main.loader != null) {
        return main.loader;
      }
      if (main.thrown instanceof Exception) {
        throw (Exception) main.thrown;
      }
      throw new IllegalStateException("The launcher made no loader.", main.thrown);
    }
  }

  BootHost(Plan plan, Instrumentation instrumentation) throws Exception {
    super(plan);
    inspector = new BootInspector(application, plan.file(plan.details.getString("archive")));
    archive = inspector.archive();
    hasLauncher = plan.details.getBoolean("has_launcher");
    if (!plan.details.isNull("home")) {
      System.setProperty("loader.home", plan.file(plan.details.getString("home")).getPath());
    }
    if (plan.start) {
      System.setProperty("spring.application.json", plan.details.getString("settings"));
    }
    String[] arguments = plan.details.getJSONArray("arguments").toList().toArray(new String[0]);
    main = new MainThread(archive.header("Main-Class"), arguments, plan.start);
    if (hasLauncher || plan.start) {
      main.start();
      main.awaitStart(instrumentation);
    }
    if (main.thrown != null && application.loaderIfReady() != null) {
      failures.add(application.name(), "", main.thrown);
    }
  }

  @Override
  public Inspector inspector() {
    return inspector;
  }

  @Override
  public List<Unit> units() {
    return Collections.singletonList(application);
  }

  @Override
  public void findEntryPoints(Unit unit, EntryPoints entries) throws Exception {
    String startClass = plan.details.getString("start_class");
    entries.addOwn(startClass);
    entries.addMethod(startClass, "main");
    // Spring scans the start class's package, so a jar with classes there is a module of its own.
    String home = startClass.substring(0, startClass.lastIndexOf('.') + 1);
    ClassFile start = entries.file(startClass);
    for (ClassFile file : entries.files()) {
      if (file.source.endsWith("-INF/classes")
          || start != null && file.source.equals(start.source)
          || !home.isEmpty() && file.name.startsWith(home)) {
        entries.addOwn(file);
      }
    }
  }

  @Override
  public void check(Unit unit, ScannedUnit scanned) throws Exception {
    if (hasLauncher && unit.loader() instanceof URLClassLoader) {
      for (String jar : inspector.compressedJars((URLClassLoader) unit.loader())) {
        String cause = "The launcher cannot read every nested jar";
        String name = jar.substring(jar.lastIndexOf('/') + 1);
        scanned.report("undeployable", Effect.FAILURE, name, cause, jar + " is compressed.");
      }
    }
  }

  @Override
  public Response get(Unit unit, String path) throws Exception {
    Response response = new WebServer(unit.loader()).get(path);
    if (response.status >= 500) {
      failures.add(unit.name(), "", WebServer.traceIn(response.body));
    }
    return response;
  }

  @Override
  public void close() {
    // Its JVM serves no other deployment.
  }
}

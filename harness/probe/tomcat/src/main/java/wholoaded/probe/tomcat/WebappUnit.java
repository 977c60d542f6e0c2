package wholoaded.probe.tomcat;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.catalina.Container;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.WebResource;
import org.apache.catalina.Wrapper;
import org.apache.catalina.core.StandardContext;
import org.apache.catalina.startup.ContextConfig;
import org.apache.catalina.util.ContextName;
import org.json.JSONObject;
import wholoaded.probe.deploy.FailureLog;
import wholoaded.probe.deploy.Plan;
import wholoaded.probe.files.Bytes;
import wholoaded.probe.files.RootCache;
import wholoaded.probe.inspect.BadRequest;
import wholoaded.probe.inspect.Unit;

/** A webapp, deployed as Tomcat's own deployer would from a context file. */
final class WebappUnit implements Unit {
  final List<JSONObject> pools = new ArrayList<>();
  final LoggedErrors logged = new LoggedErrors();
  File docBase;
  StandardContext context;
  private final ContextName name;
  private final File contextFile;
  private final boolean override;
  private final Links links;
  private String refusal;
  private Exception failure;

  WebappUnit(JSONObject webapp, Plan plan, Links links) {
    this.links = links;
    name = new ContextName(webapp.getString("id"), false);
    docBase = plan.file(webapp.getString("path"));
    contextFile = plan.file(webapp.getString("context"));
    override = webapp.getBoolean("override");
    refusal = webapp.optString("refusal", null);
    webapp.getJSONArray("pools").forEach(pool -> pools.add((JSONObject) pool));
  }

  /** Has it run from a converted copy in that folder, which goes by the name of the original. */
  void convert(File folder, RootCache roots) throws IOException {
    File result = new File(folder, docBase.getName());
    folder.mkdirs();
    try {
      Migration.convert(docBase, result);
      roots.alias(result, roots.at(docBase).location);
      docBase = result;
    } catch (ReflectiveOperationException e) {
      refusal = "It cannot be converted to jakarta: " + (e.getCause() == null ? e : e.getCause());
    }
  }

  /** Without {@code start}, the webapp gets its resources and its loader and nothing else. */
  void deploy(Container parent, boolean start) throws Exception {
    failure = null;
    context = new StandardContext();
    if (refusal != null) {
      failure = new IllegalStateException(refusal);
      throw failure;
    }
    context.setName(name.getName());
    context.setPath(name.getPath());
    context.setWebappVersion(name.getVersion());
    context.setDocBase(docBase.getPath());
    context.setConfigFile(contextFile.toURI().toURL());
    context.setOverride(override);
    if (start) {
      context.addLifecycleListener(logged);
    }
    context.addLifecycleListener(start ? new ContextConfig() : new InertConfig());
    context.addLifecycleListener(links);
    try {
      parent.addChild(context);
      loader();
    } catch (IllegalStateException e) {
      failure = e.getCause() instanceof LifecycleException ? (Exception) e.getCause() : e;
      throw failure;
    }
  }

  /** Why the last {@link #deploy} failed. Tomcat throws some causes, and only logs others. */
  String whyNotStarted() {
    String cause = failure == null || failure.getCause() == null ? logged.first("") : null;
    return cause != null ? cause : FailureLog.trace(failure);
  }

  /** Tomcat runs a webapp without the servlets that failed to load on start-up. */
  void addFailedServlets(FailureLog failures) {
    for (Container each : context.findChildren()) {
      Wrapper servlet = (Wrapper) each;
      String cause = logged.first("[" + servlet.getName() + "]");
      if (servlet.getLoadOnStartup() >= 0 && cause != null) {
        failures.add(name(), "the servlet " + servlet.getName(), cause);
      }
    }
  }

  void undeploy() {
    if (context != null && context.getParent() != null) {
      context.getParent().removeChild(context);
    }
    context = null;
  }

  StandardContext deployed() {
    if (context == null) {
      throw new BadRequest(name() + " is not deployed. Add a deploy step before this one.");
    }
    return context;
  }

  @Override
  public String name() {
    return name.getDisplayName();
  }

  @Override
  public ClassLoader loader() throws Exception {
    if (failure != null) {
      throw failure;
    }
    if (!deployed().getState().isAvailable()) {
      throw new IllegalStateException(
          name() + " is not running: its state is " + context.getStateName());
    }
    return context.getLoader().getClassLoader();
  }

  @Override
  public boolean hasCachedMiss(String entry) throws Exception {
    return WebappPath.hasCachedMiss(loader(), entry);
  }

  @Override
  public boolean rewritesClasses() throws Exception {
    return !Migration.transformers(loader()).isEmpty();
  }

  @Override
  public byte[] asDefined(String className, byte[] file) throws Exception {
    return Migration.converted(loader(), className, file);
  }

  /** A file as the running webapp has it, or null. The path starts with a slash. */
  byte[] read(String path) throws IOException {
    WebResource file = context.getResources().getResource(path);
    InputStream content = file.isFile() ? file.getInputStream() : null;
    return content == null ? null : Bytes.of(content);
  }

  /** The paths of its files in name order, without those of its class path. */
  List<String> paths() {
    List<String> paths = new ArrayList<>();
    addPaths("/", paths);
    return paths;
  }

  private void addPaths(String folder, List<String> paths) {
    Set<String> listed = context.getResources().listWebAppPaths(folder);
    for (String path : listed == null ? new TreeSet<String>() : new TreeSet<>(listed)) {
      if (!path.endsWith("/")) {
        paths.add(path);
      } else if (!path.equals("/WEB-INF/classes/") && !path.equals("/WEB-INF/lib/")) {
        addPaths(path, paths);
      }
    }
  }

  /** Skips web.xml, annotations and initializers, which is where Tomcat first runs a WAR's code. */
  private static final class InertConfig extends ContextConfig {
    @Override
    protected synchronized void configureStart() {
      context.setConfigured(ok);
    }
  }
}

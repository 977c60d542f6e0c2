package wholoaded.probe.tomcat;

import java.io.File;
import org.apache.catalina.Container;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.core.StandardContext;
import org.apache.catalina.startup.ContextConfig;
import org.apache.catalina.util.ContextName;
import org.json.JSONObject;
import wholoaded.probe.deploy.Plan;
import wholoaded.probe.inspect.BadRequest;
import wholoaded.probe.inspect.Unit;

/** A webapp, deployed as Tomcat's own deployer would from a context file. */
final class WebappUnit implements Unit {
  final File docBase;
  StandardContext context;
  private final ContextName name;
  private final File contextFile;
  private final boolean override;
  private Exception failure;

  WebappUnit(JSONObject webapp, Plan plan) {
    name = new ContextName(webapp.getString("id"), false);
    docBase = plan.file(webapp.getString("path"));
    contextFile = plan.file(webapp.getString("context"));
    override = webapp.getBoolean("override");
  }

  /** Without {@code start}, the webapp gets its resources and its loader and nothing else. */
  void deploy(Container parent, boolean start) throws Exception {
    failure = null;
    context = new StandardContext();
    context.setName(name.getName());
    context.setPath(name.getPath());
    context.setWebappVersion(name.getVersion());
    context.setDocBase(docBase.getPath());
    context.setConfigFile(contextFile.toURI().toURL());
    context.setOverride(override);
    context.addLifecycleListener(start ? new ContextConfig() : new InertConfig());
    try {
      parent.addChild(context);
      loader();
    } catch (IllegalStateException e) {
      failure = e.getCause() instanceof LifecycleException ? (Exception) e.getCause() : e;
      throw failure;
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

  /** Skips web.xml, annotations and initializers, which is where Tomcat first runs a WAR's code. */
  private static final class InertConfig extends ContextConfig {
    @Override
    protected synchronized void configureStart() {
      context.setConfigured(ok);
    }
  }
}

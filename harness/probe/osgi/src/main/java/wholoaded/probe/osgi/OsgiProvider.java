package wholoaded.probe.osgi;

import java.io.File;
import java.net.URLClassLoader;
import org.json.JSONArray;
import wholoaded.probe.deploy.Host;
import wholoaded.probe.deploy.HostProvider;
import wholoaded.probe.deploy.Plan;
import wholoaded.probe.files.Jdk;
import wholoaded.probe.files.RootCache;

/** Opens hosts for Felix and Equinox. */
public final class OsgiProvider extends HostProvider {
  /** A JVM runs one framework jar for all its life. */
  private ClassLoader framework;

  @Override
  public String family() {
    return "osgi";
  }

  @Override
  public Host open(Plan plan) throws Exception {
    if (framework == null) {
      JSONArray path = plan.details.getJSONArray("framework_path");
      if (path.isEmpty()) {
        framework = Jdk.APP;
      } else {
        framework = new URLClassLoader(plan.urls(path), Jdk.APP);
        RootCache.keepOpen(new File(path.getString(0)));
      }
      linkTo(framework);
    }
    return OsgiHost.open(plan, framework);
  }
}

package wholoaded.probe.jvm;

import wholoaded.probe.deploy.Host;
import wholoaded.probe.deploy.HostProvider;
import wholoaded.probe.deploy.Plan;

/** Opens hosts for the JDK's own loaders. */
public final class JvmProvider extends HostProvider {
  @Override
  public String family() {
    return "jvm";
  }

  @Override
  public Host open(Plan plan) throws Exception {
    return new JvmHost(plan);
  }
}

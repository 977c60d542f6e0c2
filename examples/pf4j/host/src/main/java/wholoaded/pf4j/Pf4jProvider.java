package wholoaded.pf4j;

import wholoaded.probe.deploy.Host;
import wholoaded.probe.deploy.HostProvider;
import wholoaded.probe.deploy.Plan;

/** Opens hosts for PF4J, which is on this JVM's class path. */
public final class Pf4jProvider extends HostProvider {
  @Override
  public String family() {
    return "pf4j";
  }

  @Override
  public Host open(Plan plan) throws Exception {
    if (!plan.start) {
      Logging.turnOff();
    }
    return new Pf4jHost(plan);
  }
}

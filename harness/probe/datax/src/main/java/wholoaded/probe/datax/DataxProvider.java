package wholoaded.probe.datax;

import wholoaded.probe.deploy.Host;
import wholoaded.probe.deploy.HostProvider;
import wholoaded.probe.deploy.Plan;

/** Opens hosts for DataX and Addax. */
public final class DataxProvider extends HostProvider {
  @Override
  public String family() {
    return "datax";
  }

  @Override
  public Host open(Plan plan) throws Exception {
    return new DataxHost(plan);
  }
}

package wholoaded.probe.karaf;

import java.lang.instrument.Instrumentation;
import wholoaded.probe.deploy.Host;
import wholoaded.probe.deploy.HostProvider;
import wholoaded.probe.deploy.Plan;

/** Opens the host for Karaf, whose launcher and OSGi API are on the class path. */
public final class KarafProvider extends HostProvider {
  @Override
  public String family() {
    return "karaf";
  }

  @Override
  public void prepare(Instrumentation instrumentation) {
    instrumentation.addTransformer(new StartHook());
  }

  @Override
  public Host open(Plan plan) throws Exception {
    return KarafHost.boot(plan);
  }
}

package wholoaded.probe.boot;

import java.lang.instrument.Instrumentation;
import wholoaded.probe.deploy.Host;
import wholoaded.probe.deploy.HostProvider;
import wholoaded.probe.deploy.Plan;

/** Opens hosts for the executable archive that is on this JVM's class path. */
public final class BootProvider extends HostProvider {
  private Instrumentation instrumentation;

  @Override
  public String family() {
    return "boot";
  }

  @Override
  public void prepare(Instrumentation instrumentation) {
    this.instrumentation = instrumentation;
  }

  @Override
  public Host open(Plan plan) throws Exception {
    return new BootHost(plan, instrumentation);
  }
}

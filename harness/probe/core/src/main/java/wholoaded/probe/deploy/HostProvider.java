package wholoaded.probe.deploy;

import java.lang.instrument.Instrumentation;
import wholoaded.agent.ProbeLoader;

/**
 * The service that a host jar provides. One instance serves all deployments of its JVM. It must not
 * name its runtime's classes, since those are out of reach until it has called {@link #linkTo}.
 */
public abstract class HostProvider {
  /** The name that the family has in the harness. */
  public abstract String family();

  /** Called once, before the main method of the runtime. */
  public void prepare(Instrumentation instrumentation) {}

  /** Deploys the plan in fresh loaders. */
  public abstract Host open(Plan plan) throws Exception;

  /** Lets the host jar use the classes of this loader. Those on the class path it has anyway. */
  protected static void linkTo(ClassLoader runtime) {
    ((ProbeLoader) HostProvider.class.getClassLoader()).linkTo(runtime);
  }
}

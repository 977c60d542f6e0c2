package wholoaded.agent;

import java.lang.instrument.Instrumentation;
import java.net.URI;
import java.util.function.UnaryOperator;

/** Brings the probe into a JVM, however that JVM was started. */
public final class Agent {
  private static UnaryOperator<String> probe;

  private Agent() {}

  @SuppressWarnings("unchecked")
  public static void premain(String argument, Instrumentation instrumentation) throws Exception {
    URI agent = Agent.class.getProtectionDomain().getCodeSource().getLocation().toURI();
    probe =
        (UnaryOperator<String>)
            new ProbeLoader(agent.resolve("core.jar").toURL(), agent.resolve("host.jar").toURL())
                .loadClass("wholoaded.probe.Probe")
                .getConstructor(Instrumentation.class)
                .newInstance(instrumentation);
  }

  /** The entry point under JPype. Only text crosses. */
  public static String call(String request) {
    return probe.apply(request);
  }

  /** The entry point under plain {@code java}, where the probe answers on its own threads. */
  public static void main(String[] arguments) throws InterruptedException {
    Thread.currentThread().join();
  }
}

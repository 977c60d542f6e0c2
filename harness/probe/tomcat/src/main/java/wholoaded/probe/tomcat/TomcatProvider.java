package wholoaded.probe.tomcat;

import static wholoaded.probe.inspect.Reflection.field;
import static wholoaded.probe.inspect.Reflection.get;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.instrument.Instrumentation;
import wholoaded.probe.deploy.Host;
import wholoaded.probe.deploy.HostProvider;
import wholoaded.probe.deploy.Plan;
import wholoaded.probe.files.Jdk;
import wholoaded.probe.files.RootCache;

/** Opens hosts in the Tomcat that this JVM's main method starts. */
public final class TomcatProvider extends HostProvider {
  private StockClasses stock;

  @Override
  public String family() {
    return "tomcat";
  }

  @Override
  public void prepare(Instrumentation instrumentation) {
    String jars = System.getProperty("wholoaded.stock");
    if (jars != null) {
      try {
        stock = new StockClasses(new File(System.getProperty("catalina.home")), jars);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      instrumentation.addTransformer(stock);
    }
  }

  @Override
  public Host open(Plan plan) throws Exception {
    Object bootstrap = startedTomcat();
    linkTo((ClassLoader) field(bootstrap, "catalinaLoader"));
    RootCache.keepOpen(new File(System.getProperty("catalina.home"), "lib"));
    Host host = TomcatHost.open(plan, bootstrap);
    if (stock != null) {
      host.notes.addAll(stock.notes());
    }
    return host;
  }

  /** Waits for Tomcat's own main method to have started the server, and returns its Bootstrap. */
  private static Object startedTomcat() throws ReflectiveOperationException, InterruptedException {
    Class<?> launcher = Jdk.APP.loadClass("org.apache.catalina.startup.Bootstrap");
    while (true) {
      Object bootstrap = field(launcher, "daemon", null);
      Object server =
          bootstrap == null ? null : get(field(bootstrap, "catalinaDaemon"), "getServer");
      if (server != null && get(server, "getStateName").equals("STARTED")) {
        return bootstrap;
      }
      Thread.sleep(5);
    }
  }
}

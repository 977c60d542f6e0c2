package wholoaded.probe.osgi;

import java.util.List;
import java.util.ServiceLoader;
import org.json.JSONObject;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.hooks.weaving.WeavingHook;
import wholoaded.probe.files.Root;
import wholoaded.probe.inspect.Questions;
import wholoaded.probe.inspect.Reflection;

/** What a bundle's headers say to a Service Loader Mediator, such as SPI Fly. */
final class Mediation {
  private static final String PROCESSOR = "osgi.serviceloader.processor";
  private static final String SPI_FLY = "org.apache.aries.spifly";

  private Mediation() {}

  /** {@code parts} are a host and its fragments. */
  static void describe(List<Root> parts, JSONObject facts) {
    boolean consumes =
        has(parts, "SPI-Consumer", "")
            || has(parts, "X-SpiFly-Processed-SPI-Consumer", "")
            || has(parts, "Require-Capability", PROCESSOR)
            || has(parts, "X-SpiFly-Processed-Require-Capability", PROCESSOR);
    boolean offers =
        has(parts, "SPI-Provider", "")
            || has(parts, "Require-Capability", "osgi.serviceloader.registrar");
    boolean mediates =
        has(parts, "Provide-Capability", PROCESSOR) || has(parts, "Bundle-SymbolicName", SPI_FLY);
    facts.put("consumes_services", consumes);
    facts.put("offers_services", offers);
    facts.put("mediates_services", mediates);
  }

  /** Makes the call that a started SPI Fly weaves into a consumer. Null if none would. */
  static ServiceLoader<?> serviceLoader(BundleUnit unit, Class<?> service) throws Exception {
    BundleContext context = unit.bundle.getBundleContext();
    ServiceReference<?>[] hooks =
        context == null ? null : context.getAllServiceReferences(WeavingHook.class.getName(), null);
    for (ServiceReference<?> hook : hooks == null ? new ServiceReference<?>[0] : hooks) {
      Bundle mediator = hook.getBundle();
      if (String.valueOf(mediator.getSymbolicName()).startsWith(SPI_FLY)
          && weaves(mediator, unit)) {
        return (ServiceLoader<?>)
            mediator
                .loadClass(SPI_FLY + ".Util")
                .getMethod("serviceLoaderLoad", Class.class, Class.class)
                .invoke(null, service, Questions.insiderOf(unit));
      }
    }
    return null;
  }

  private static boolean weaves(Bundle mediator, BundleUnit unit)
      throws ReflectiveOperationException {
    Class<?> type = mediator.loadClass(SPI_FLY + ".BaseActivator");
    Object activator = Reflection.field(type, "activator", null);
    return type.getMethod("getWeavingData", Bundle.class).invoke(activator, unit.bundle) != null;
  }

  private static boolean has(List<Root> parts, String header, String text) {
    return parts.stream()
        .map(part -> part.bundleHeader(header))
        .anyMatch(value -> !value.isEmpty() && value.contains(text));
  }
}

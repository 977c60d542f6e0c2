package wholoaded.probe.osgi;

import java.lang.reflect.Method;
import java.util.Collection;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;
import wholoaded.probe.deploy.FailureLog;
import wholoaded.probe.inspect.Thrown;

/** Asks Declarative Services which components have failed. Its API is in a bundle of the user's. */
final class Components {
  private static final String RUNTIME =
      "org.osgi.service.component.runtime.ServiceComponentRuntime";
  private static final String DESCRIPTION =
      "org.osgi.service.component.runtime.dto.ComponentDescriptionDTO";

  private Components() {}

  static void addFailed(BundleContext context, Collection<BundleUnit> units, FailureLog failures)
      throws Exception {
    ServiceReference<?>[] references = context.getAllServiceReferences(RUNTIME, null);
    if (references == null) {
      return;
    }
    Object runtime = context.getService(references[0]);
    Bundle owner = references[0].getBundle();
    Class<?> api = owner.loadClass(RUNTIME);
    Method describe = api.getMethod("getComponentDescriptionDTOs", Bundle[].class);
    Method configure = api.getMethod("getComponentConfigurationDTOs", owner.loadClass(DESCRIPTION));
    for (BundleUnit unit : units) {
      if (unit.bundle == null) {
        continue;
      }
      Object[] only = {new Bundle[] {unit.bundle}};
      for (Object component : (Collection<?>) describe.invoke(runtime, only)) {
        for (Object configuration : (Collection<?>) configure.invoke(runtime, component)) {
          Object trace = field(configuration, "failure"); // Since Declarative Services 1.4.
          if (trace instanceof String) {
            failures.add(unit.name(), "the component " + field(component, "name"), (String) trace);
          }
        }
      }
    }
  }

  private static Object field(Object owner, String name) {
    return Thrown.attempt(() -> owner.getClass().getField(name).get(owner));
  }
}

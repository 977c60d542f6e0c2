package wholoaded.probe.karaf;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.osgi.framework.BundleContext;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;

/** One of Karaf's services. Their interfaces are in bundles, so they are called by reflection. */
final class Service {
  private final Object service;
  final Class<?> api;

  private Service(Object service, Class<?> api) {
    this.service = service;
    this.api = api;
  }

  static List<Service> all(BundleContext context, String name)
      throws InvalidSyntaxException, ClassNotFoundException {
    List<Service> services = new ArrayList<>();
    ServiceReference<?>[] references = context.getAllServiceReferences(name, null);
    for (ServiceReference<?> each : references == null ? new ServiceReference<?>[0] : references) {
      Object service = context.getService(each);
      if (service != null) {
        services.add(new Service(service, each.getBundle().loadClass(name)));
      }
    }
    return services;
  }

  /** The harness's time-out ends the wait. */
  static Service await(BundleContext context, String name) throws Exception {
    List<Service> found = all(context, name);
    while (found.isEmpty()) {
      Thread.sleep(10);
      found = all(context, name);
    }
    return found.get(0);
  }

  /** Calls the method of that name which takes these arguments, and throws what it throws. */
  Object call(String name, Object... arguments) throws Exception {
    for (Method method : api.getMethods()) {
      if (method.getName().equals(name) && takes(method, arguments)) {
        try {
          return method.invoke(service, arguments);
        } catch (InvocationTargetException e) {
          throw e.getCause() instanceof Exception ? (Exception) e.getCause() : e;
        }
      }
    }
    throw new NoSuchMethodException(api.getName() + "." + name);
  }

  private static boolean takes(Method method, Object[] arguments) {
    Class<?>[] types = method.getParameterTypes();
    boolean takes = types.length == arguments.length;
    for (int i = 0; takes && i < types.length; i++) {
      takes = types[i].isInstance(arguments[i]);
    }
    return takes;
  }
}

package wholoaded.probe.osgi;

import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.ServiceLoader;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;
import org.osgi.framework.wiring.BundleRevision;
import org.osgi.framework.wiring.BundleWiring;
import wholoaded.probe.inspect.BadRequest;
import wholoaded.probe.inspect.Unit;

/**
 * A bundle, asked through the OSGi API. One that the framework refused answers with the refusal.
 */
final class BundleUnit implements Unit {
  final String id;
  final String path;
  Bundle bundle;
  BundleException refusal;
  private final String fileName;

  BundleUnit(String id, String path, String fileName) {
    this.id = id;
    this.path = path;
    this.fileName = fileName;
  }

  Bundle installed() throws BundleException {
    if (refusal != null) {
      throw refusal;
    }
    if (bundle == null) {
      throw new BadRequest(id + " is not installed. Add an install step before this one.");
    }
    return bundle;
  }

  /** Whether it is installed or was refused, and is no fragment. */
  boolean canBeAsked() {
    boolean present = bundle != null && bundle.getState() != Bundle.UNINSTALLED;
    return (present || refusal != null) && !isFragment();
  }

  boolean isFragment() {
    return key() instanceof BundleRevision
        && (((BundleRevision) key()).getTypes() & BundleRevision.TYPE_FRAGMENT) != 0;
  }

  /** A jar with no symbolic name goes by its file's. */
  String bareName() {
    return bundle == null || bundle.getSymbolicName() == null ? fileName : bundle.getSymbolicName();
  }

  @Override
  public String name() {
    return bundle == null ? fileName : bareName() + "@" + bundle.getVersion();
  }

  @Override
  public Object key() {
    BundleRevision revision = bundle == null ? null : bundle.adapt(BundleRevision.class);
    return revision == null ? this : revision;
  }

  @Override
  public ClassLoader loaderIfReady() {
    BundleWiring wiring = bundle == null ? null : bundle.adapt(BundleWiring.class);
    return wiring == null ? null : wiring.getClassLoader();
  }

  @Override
  public ClassLoader loader() throws BundleException, ClassNotFoundException {
    if (loaderIfReady() == null) {
      installed().loadClass("java.lang.Object"); // Resolves the bundle, or throws why it cannot.
    }
    return loaderIfReady();
  }

  @Override
  public ClassLoader contextLoader() {
    return Thread.currentThread().getContextClassLoader();
  }

  @Override
  public boolean readsCallStack() {
    return true;
  }

  @Override
  public boolean rewiresWhenAsked() {
    return true;
  }

  @Override
  public Class<?> load(String name) throws BundleException, ClassNotFoundException {
    return installed().loadClass(name);
  }

  @Override
  public ServiceLoader<?> serviceLoader(Class<?> service) throws Exception {
    ServiceLoader<?> mediated = Mediation.serviceLoader(this, service);
    return mediated != null ? mediated : Unit.super.serviceLoader(service);
  }

  @Override
  public URL resource(String name) throws BundleException {
    return installed().getResource(name);
  }

  @Override
  public List<URL> resources(String name) throws Exception {
    Enumeration<URL> found = installed().getResources(name);
    return found == null ? null : Collections.list(found);
  }
}

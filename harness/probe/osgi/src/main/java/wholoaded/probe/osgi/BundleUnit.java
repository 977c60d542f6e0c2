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
import wholoaded.probe.inspect.Thrown;
import wholoaded.probe.inspect.Unit;

/**
 * A bundle, asked through the OSGi API. One that the framework refused answers with the refusal.
 */
final class BundleUnit implements Unit {
  final String id;
  final String path;
  Bundle bundle;
  BundleException refusal;

  /** Null unless the framework has left some of a user's bundles unresolved. */
  Backlog backlog;

  /** It is one of the container's own. */
  boolean isProvided;

  /** It is asked only by name. */
  boolean isHidden;

  private final Bundle framework;
  private final String fileName;

  BundleUnit(Bundle framework, String id, String path, String fileName) {
    this.framework = framework;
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

  /** Whether it is installed or was refused, and is neither a fragment nor hidden. */
  boolean canBeAsked() {
    boolean present = bundle != null && bundle.getState() != Bundle.UNINSTALLED;
    return (present || refusal != null) && !isFragment() && !isHidden;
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
      requireWorthAsking();
      try {
        installed().loadClass("java.lang.Object"); // Resolves the bundle, or throws why it cannot.
      } catch (ClassNotFoundException e) {
        // Only the cause is of interest, since nobody asked for that class.
        throw reworded(e.getCause() == null ? e.getMessage() : Thrown.message(e.getCause()));
      }
    }
    return loaderIfReady();
  }

  /** Felix takes minutes to word why each bundle of a long chain fails. The first one tells. */
  @Override
  public ClassLoader loaderToScan() throws BundleException, ClassNotFoundException {
    if (backlog != null && backlog.waits(bundle) && loaderIfReady() == null) {
      throw new BundleException("It needs a bundle that is not resolved.");
    }
    return loader();
  }

  @Override
  public ClassLoader contextLoader() {
    return Thread.currentThread().getContextClassLoader();
  }

  @Override
  public boolean isProvided() {
    return isProvided;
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
    requireWorthAsking();
    try {
      return installed().loadClass(name);
    } catch (ClassNotFoundException e) {
      throw bundle.getState() == Bundle.INSTALLED ? reworded(Thrown.message(e)) : e;
    }
  }

  /** The framework would word the whole chain again for each bundle of it. */
  private void requireWorthAsking() throws ClassNotFoundException {
    if (backlog != null && backlog.waitsFarBehind(bundle) && loaderIfReady() == null) {
      throw new ClassNotFoundException(
          "Not asked: the framework has left "
              + name()
              + " unresolved, at the end of a long chain.");
    }
  }

  private ClassNotFoundException reworded(String message) {
    return new ClassNotFoundException(Messages.withVersions(message, framework.getBundleContext()));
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
  public URL entry(String name) throws BundleException {
    return installed().getEntry(name);
  }

  @Override
  public List<URL> resources(String name) throws Exception {
    Enumeration<URL> found = installed().getResources(name);
    return found == null ? null : Collections.list(found);
  }
}

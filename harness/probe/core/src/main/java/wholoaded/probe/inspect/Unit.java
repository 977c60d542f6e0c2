package wholoaded.probe.inspect;

import java.net.URL;
import java.util.Collections;
import java.util.List;
import java.util.ServiceLoader;

/** Something that can be asked for a name: a bundle, a webapp, a plugin or a bare loader. */
public interface Unit {
  String name();

  /** Its loader. Throws whatever left it without one. */
  ClassLoader loader() throws Exception;

  /** The same for a scan, which may do without the runtime's own words for a failure. */
  default ClassLoader loaderToScan() throws Exception {
    return loader();
  }

  /** What stands for it in {@link Inspector#node}. */
  default Object key() {
    ClassLoader loader = loaderIfReady();
    return loader == null ? this : loader;
  }

  /** Its loader if it has one without anything being resolved or started, else null. */
  default ClassLoader loaderIfReady() {
    try {
      return loader();
    } catch (Exception e) {
      return null;
    }
  }

  /** The thread context loader that its code runs under. */
  default ClassLoader contextLoader() throws Exception {
    return loader();
  }

  /** Whether its code is the runtime's own, so that a scan only sees to it that it has a loader. */
  default boolean isProvided() {
    return false;
  }

  /** Whether its loader looks at the call stack. */
  default boolean readsCallStack() {
    return false;
  }

  /** Whether asking it for one name can change what it gives for another. */
  default boolean rewiresWhenAsked() {
    return false;
  }

  /** Whether its loader has cached a miss for this file. */
  default boolean hasCachedMiss(String entry) throws Exception {
    return false;
  }

  /** Whether {@link #asDefined} may change a file. */
  default boolean rewritesClasses() throws Exception {
    return false;
  }

  /** A class file of its own as the JVM gets it, which differs if its loader rewrites classes. */
  default byte[] asDefined(String name, byte[] file) throws Exception {
    return file;
  }

  default Class<?> load(String name) throws Exception {
    return loader().loadClass(name);
  }

  /** What its code gets from {@code ServiceLoader.load} for this type. */
  default ServiceLoader<?> serviceLoader(Class<?> service) throws Exception {
    return ServiceLoader.load(service, loader());
  }

  default URL resource(String name) throws Exception {
    return loader().getResource(name);
  }

  /** A file of its archive, whatever its loader searches. */
  default URL entry(String name) throws Exception {
    throw new BadRequest("Only a bundle has entries, and " + name() + " is none.");
  }

  default List<URL> resources(String name) throws Exception {
    return Collections.list(loader().getResources(name));
  }
}

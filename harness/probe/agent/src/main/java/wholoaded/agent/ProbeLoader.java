package wholoaded.agent;

import java.net.URL;
import java.net.URLClassLoader;

/**
 * Holds the probe's core, its libraries and one host. Nothing observed can see them, and the class
 * path cannot replace them.
 */
public final class ProbeLoader extends URLClassLoader {
  static {
    registerAsParallelCapable();
  }

  private volatile ClassLoader runtime = getSystemClassLoader();

  ProbeLoader(URL core, URL host) {
    super(new URL[] {core, host}, getSystemClassLoader().getParent());
  }

  /** Takes the API of the observed runtime (OSGi, Catalina) from this loader from now on. */
  public void linkTo(ClassLoader runtime) {
    this.runtime = runtime;
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    try {
      return super.findClass(name);
    } catch (ClassNotFoundException e) {
      return runtime.loadClass(name);
    }
  }
}

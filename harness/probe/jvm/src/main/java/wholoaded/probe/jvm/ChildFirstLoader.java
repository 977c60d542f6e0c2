package wholoaded.probe.jvm;

import java.net.URL;
import java.net.URLClassLoader;

/** The usual hand-written plugin loader: its own classes first, resources as ever. */
final class ChildFirstLoader extends URLClassLoader {
  ChildFirstLoader(URL[] path, ClassLoader parent) {
    super(path, parent);
  }

  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    Class<?> loaded = findLoadedClass(name);
    try {
      return loaded != null ? loaded : findClass(name);
    } catch (ClassNotFoundException e) {
      return super.loadClass(name, resolve);
    }
  }
}

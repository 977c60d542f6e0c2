package sample.loader;

import java.io.File;
import java.io.IOException;
import org.apache.catalina.loader.ParallelWebappClassLoader;

/** A {@code loaderClass} that also searches the case's plugin.jar, unknown to Tomcat. */
public final class PluginLoader extends ParallelWebappClassLoader {
  public PluginLoader(ClassLoader parent) throws IOException {
    super(parent);
    addURL(new File(System.getProperty("wholoaded.files"), "plugin.jar").toURI().toURL());
  }
}

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;
import org.osgi.framework.launch.Framework;
import org.osgi.framework.launch.FrameworkFactory;

/** Installs the jars, starts them in order, and exits with 0 if all of them are active. */
public final class Launcher {
  private static final Map<String, String> NO_PORT_NO_SHELL =
      Map.of("org.apache.felix.http.enable", "false", "gosh.args", "--nointeractive");

  public static void main(String[] jars) throws BundleException {
    FrameworkFactory factory = ServiceLoader.load(FrameworkFactory.class).iterator().next();
    Framework framework = factory.newFramework(NO_PORT_NO_SHELL);
    framework.start();
    List<Bundle> bundles = new ArrayList<>();
    for (String jar : jars) {
      bundles.add(framework.getBundleContext().installBundle(new File(jar).toURI().toString()));
    }
    for (Bundle bundle : bundles) {
      try {
        bundle.start();
      } catch (BundleException failure) {
        failure.printStackTrace();
      }
    }
    bundles.removeIf(each -> each.getState() == Bundle.ACTIVE);
    System.out.println("Not active: " + bundles);
    System.exit(bundles.isEmpty() ? 0 : 1);
  }
}

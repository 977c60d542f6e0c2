package witness;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;

/** Once Karaf has booted, answers each line "BUNDLE CLASS" of questions.txt, and ends the JVM. */
public class Witness implements BundleActivator {
  private static final String BOOTED = "org.apache.karaf.features.BootFinished";

  @Override
  public void start(BundleContext context) {
    new Thread(() -> testify(context.getBundle(0).getBundleContext())).start();
  }

  @Override
  public void stop(BundleContext context) {}

  private static void testify(BundleContext context) {
    try {
      List<String> questions = Files.readAllLines(Path.of("questions.txt"));
      while (context.getAllServiceReferences(BOOTED, null) == null
          || questions.stream().anyMatch(each -> active(context, each.split(" ")[0]) == null)) {
        Thread.sleep(10);
      }
      for (String question : questions) {
        String[] words = question.split(" ");
        System.out.println("answer " + question + " " + definer(active(context, words[0]), words[1]));
      }
    } catch (Exception e) {
      e.printStackTrace();
    }
    Runtime.getRuntime().halt(0);
  }

  private static Bundle active(BundleContext context, String unit) {
    return Arrays.stream(context.getBundles())
        .filter(each -> name(each).equals(unit) && each.getState() == Bundle.ACTIVE)
        .findFirst()
        .orElse(null);
  }

  private static String definer(Bundle asked, String name) {
    try {
      Class<?> type = asked.loadClass(name);
      ClassLoader loader = type.getClassLoader();
      ClassLoader app = ClassLoader.getSystemClassLoader();
      if (loader == null || loader == app || loader == app.getParent()) {
        return loader == null ? "bootstrap" : loader == app ? "app" : "platform";
      }
      boolean isFrameworks = loader == asked.getClass().getClassLoader();
      return isFrameworks ? "framework" : "bundle:" + name(FrameworkUtil.getBundle(type));
    } catch (ClassNotFoundException | LinkageError e) {
      return e.getClass().getName();
    }
  }

  private static String name(Bundle bundle) {
    return bundle.getSymbolicName() + "@" + bundle.getVersion();
  }
}

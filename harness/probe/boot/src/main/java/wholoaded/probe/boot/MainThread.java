package wholoaded.probe.boot;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.Method;
import java.util.concurrent.TimeUnit;
import wholoaded.probe.files.Jdk;
import wholoaded.probe.inspect.Thrown;

/**
 * Runs the archive's Main-Class, as {@code java -jar} does.
 *
 * <p>Every launcher makes its loader the context loader just before it loads the application. That
 * is where this thread learns the loader, and where it ends if the application is not to run.
 */
final class MainThread extends Thread {
  private static final String SPRING = "org.springframework.boot.SpringApplication";
  private static final long QUIET_NANOSECONDS = TimeUnit.SECONDS.toNanos(2);

  /** The loader that the launcher has made, or null. */
  volatile ClassLoader loader;

  /** What the launcher or the application's main method threw, or null. */
  volatile Throwable thrown;

  private final String mainClass;
  private final boolean runsApplication;

  private static final class Stop extends Error {
    private static final long serialVersionUID = 1;
  }

  MainThread(String mainClass, boolean runsApplication) {
    super("main");
    this.mainClass = mainClass;
    this.runsApplication = runsApplication;
    setDaemon(false);
    super.setContextClassLoader(Jdk.APP);
  }

  @Override
  public void run() {
    Object result = Thrown.attempt(this::callMain);
    if (result instanceof Throwable && !(result instanceof Stop)) {
      thrown = (Throwable) result;
    }
  }

  private Object callMain() throws ReflectiveOperationException {
    Method main = Jdk.APP.loadClass(mainClass).getMethod("main", String[].class);
    main.setAccessible(true);
    return main.invoke(null, (Object) new String[0]);
  }

  @Override
  public void setContextClassLoader(ClassLoader context) {
    if (loader == null) {
      loader = context;
      if (!runsApplication) {
        throw new Stop();
      }
    }
    super.setContextClassLoader(context);
  }

  /** A main method may never return. It has started once Spring has, and no more classes load. */
  void awaitStart(Instrumentation instrumentation) throws InterruptedException {
    int classes = 0;
    long changed = System.nanoTime();
    while (isAlive() && (!runsApplication || System.nanoTime() - changed < QUIET_NANOSECONDS)) {
      join(100);
      int now = instrumentation.getAllLoadedClasses().length;
      if (now != classes || isInSpringsStart()) {
        classes = now;
        changed = System.nanoTime();
      }
    }
  }

  /** The application's runners come last in that, and may run for good. */
  private boolean isInSpringsStart() {
    for (StackTraceElement frame : getStackTrace()) {
      if (frame.getClassName().equals(SPRING) && frame.getMethodName().matches("run|callRunners")) {
        return frame.getMethodName().equals("run");
      }
    }
    return false;
  }
}

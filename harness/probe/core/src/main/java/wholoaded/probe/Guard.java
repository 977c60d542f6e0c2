package wholoaded.probe;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import wholoaded.agent.Agent;
import wholoaded.probe.files.Jdk;
import wholoaded.probe.files.Modules;
import wholoaded.probe.inspect.Internals;

/** Keeps the JDK from running the providers on a user's class path while the probe looks. */
final class Guard {
  private Guard() {}

  /** Returns a note for each jar for which it is too late. */
  static List<String> set(Instrumentation instrumentation) {
    Set<String> notes = new TreeSet<>();
    try {
      if (Jdk.RELEASE > 8) {
        useOwnLoggers(instrumentation);
      }
    } catch (ReflectiveOperationException e) {
      notes.add("This JDK may run a System.LoggerFinder that is on the class path.");
    }
    for (Class<?> type : instrumentation.getInitiatedClasses(Jdk.APP)) {
      if (type.getClassLoader() == Jdk.APP && !Modules.isInNamedModule(type)) {
        CodeSource source = type.getProtectionDomain().getCodeSource();
        if (source != null && !source.equals(Agent.class.getProtectionDomain().getCodeSource())) {
          String jar = source.getLocation().getPath();
          notes.add(
              "The JVM ran code of " + jar + " as it started, before it could be kept from it.");
        }
      }
    }
    return new ArrayList<>(notes);
  }

  /** The JDK logs as it reads some jars, such as signed ones, and then seeks a LoggerFinder. */
  private static void useOwnLoggers(Instrumentation instrumentation)
      throws ReflectiveOperationException {
    System.setProperty("jdk.system.logger.level", "OFF"); // A line's time would need time zones.
    Internals.openPackage(instrumentation, "jdk.internal.logger");
    Field finder = Class.forName("java.lang.System$LoggerFinder").getDeclaredField("service");
    finder.setAccessible(true);
    Constructor<?> own =
        Class.forName("jdk.internal.logger.DefaultLoggerFinder").getDeclaredConstructor();
    own.setAccessible(true);
    finder.set(null, own.newInstance());
  }
}

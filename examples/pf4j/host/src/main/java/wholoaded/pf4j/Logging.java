package wholoaded.pf4j;

import java.lang.reflect.Field;
import wholoaded.probe.inspect.Reflection;

/**
 * PF4J logs through SLF4J. That would start the application's logging back end, which opens the
 * files and connections that its configuration names.
 */
final class Logging {
  private Logging() {}

  /** Has SLF4J act as if it had found no back end. Version 1.7 has no public switch for that. */
  static void turnOff() throws ReflectiveOperationException {
    Class<?> factory = Class.forName("org.slf4j.LoggerFactory");
    Field state = factory.getDeclaredField("INITIALIZATION_STATE");
    state.setAccessible(true);
    state.set(null, Reflection.field(factory, "NOP_FALLBACK_INITIALIZATION", null));
  }
}

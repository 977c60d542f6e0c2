package wholoaded.probe.scan.index;

import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.concurrent.ConcurrentHashMap;

/** Sets of the throwables that a scan predicts, each set as the bits of an int. */
public final class Failures {
  /** Each comes before its superclass, which stands for all its other subclasses. */
  private static final Class<?>[] THROWABLES = {
    NoClassDefFoundError.class,
    NoSuchMethodError.class,
    NoSuchFieldError.class,
    IllegalAccessError.class,
    AbstractMethodError.class,
    InstantiationError.class,
    IncompatibleClassChangeError.class,
    UnsupportedClassVersionError.class,
    ClassFormatError.class,
    VerifyError.class,
    ClassCircularityError.class,
    BootstrapMethodError.class,
    LinkageError.class,
    InternalError.class,
    ServiceConfigurationError.class,
    ClassNotFoundException.class,
    NoSuchMethodException.class,
    NoSuchFieldException.class,
    ClassCastException.class,
    SecurityException.class,
    UnsupportedOperationException.class,
    RuntimeException.class,
    Throwable.class
  };

  public static final String INACCESSIBLE_OBJECT = "java.lang.reflect.InaccessibleObjectException";
  static final int ALL = (1 << THROWABLES.length) - 1;
  public static final int NO_CLASS =
      of(NoClassDefFoundError.class.getName()) | of(ClassNotFoundException.class.getName());
  private static final Map<String, Integer> CAUGHT = new ConcurrentHashMap<>();

  private Failures() {}

  /** The set of that one throwable. */
  public static int of(String throwable) {
    Class<?> type = throwable.equals(INACCESSIBLE_OBJECT) ? RuntimeException.class : jdk(throwable);
    int position = 0;
    while (position < THROWABLES.length - 1
        && (type == null || !THROWABLES[position].isAssignableFrom(type))) {
      position++;
    }
    return 1 << position;
  }

  /** What a handler for this class catches. */
  public static int caughtBy(String handler) {
    return CAUGHT.computeIfAbsent(handler, Failures::subclassesOf);
  }

  private static int subclassesOf(String handler) {
    if (handler.equals(INACCESSIBLE_OBJECT)) {
      return of(handler);
    }
    Class<?> type = jdk(handler);
    int caught = 0;
    for (int i = 0; type != null && i < THROWABLES.length; i++) {
      if (type.isAssignableFrom(THROWABLES[i])) {
        caught |= 1 << i;
      }
    }
    return caught;
  }

  private static Class<?> jdk(String name) {
    try {
      return name.startsWith("java.") ? Class.forName(name, false, null) : null;
    } catch (ClassNotFoundException e) {
      return null;
    }
  }
}

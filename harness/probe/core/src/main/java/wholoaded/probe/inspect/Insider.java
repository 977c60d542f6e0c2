package wholoaded.probe.inspect;

import java.util.function.BiFunction;

/**
 * Asks as a unit's own code would. A copy is defined in the unit's loader, since OSGi frameworks
 * answer differently when the caller on the stack is not a bundle. It may use only {@code java.*}.
 */
public final class Insider implements BiFunction<String, ClassLoader, Object> {
  /** Returns the class, or what was thrown. */
  @Override
  public Object apply(String name, ClassLoader through) {
    try {
      return Class.forName(name, false, through);
    } catch (Throwable thrown) {
      return thrown;
    }
  }
}

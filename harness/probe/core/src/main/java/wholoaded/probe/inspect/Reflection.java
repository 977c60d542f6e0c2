package wholoaded.probe.inspect;

import java.lang.reflect.Field;

/** Reads what a runtime has no public way to tell. */
public final class Reflection {
  private Reflection() {}

  public static Object field(Object owner, String name) throws ReflectiveOperationException {
    return field(owner.getClass(), name, owner);
  }

  /** A field that {@code type} declares. For a static one, {@code owner} is null. */
  public static Object field(Class<?> type, String name, Object owner)
      throws ReflectiveOperationException {
    Field field = type.getDeclaredField(name);
    field.setAccessible(true);
    return field.get(owner);
  }

  public static Object get(Object owner, String getter) throws ReflectiveOperationException {
    return owner.getClass().getMethod(getter).invoke(owner);
  }
}

package wholoaded.tools;

import java.io.File;
import java.lang.reflect.InvocationTargetException;

/** Loads an agent's jar into a process, with that jar's folder as its argument. */
public final class Attach {
  private Attach() {}

  /** Takes the process's id and the jar. It uses reflection, since Java 8 has the API elsewhere. */
  public static void main(String[] arguments) throws ReflectiveOperationException {
    Class<?> api = Class.forName("com.sun.tools.attach.VirtualMachine");
    try {
      Object jvm = api.getMethod("attach", String.class).invoke(null, arguments[0]);
      api.getMethod("loadAgent", String.class, String.class)
          .invoke(jvm, arguments[1], new File(arguments[1]).getParent());
      api.getMethod("detach").invoke(jvm);
    } catch (InvocationTargetException e) {
      System.out.println(e.getCause().getMessage());
    }
  }
}

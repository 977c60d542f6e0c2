package wholoaded.agent;

import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** What fixture code saw while the runtime called it. It keeps no class or loader alive. */
public final class Noticeboard {
  public static final Map<String, Supplier<Object>> NOTES = new ConcurrentHashMap<>();

  private Noticeboard() {}

  public static void put(String key, Object seen) {
    boolean pins = seen instanceof Class || seen instanceof ClassLoader;
    NOTES.put(key, pins ? new WeakReference<>(seen)::get : () -> seen);
  }
}

package wholoaded.probe.inspect;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;
import wholoaded.probe.files.Bytes;

/**
 * Watches the bytes that each loader hands to the JVM, and changes none. A fragment, a nested jar
 * and a multi-release folder share a loader and often a CodeSource; only the bytes tell them apart.
 */
public final class Definitions implements ClassFileTransformer {
  private final Map<ClassLoader, Map<String, Long>> checksums = new WeakHashMap<>();

  public void watch(Instrumentation instrumentation) {
    Bytes.checksum(new byte[0]); // Loads what transform needs before it can be called.
    instrumentation.addTransformer(this);
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String path, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
    if (loader != null && loader != Definitions.class.getClassLoader()) {
      long checksum = Bytes.checksum(bytes);
      synchronized (checksums) {
        Map<String, Long> defined = checksums.get(loader);
        if (defined == null) { // No lambda here: making one would load classes.
          defined = new HashMap<>();
          checksums.put(loader, defined);
        }
        defined.putIfAbsent(path, checksum);
      }
    }
    return null;
  }

  /** Whether the JVM was seen to define this class from bytes with this checksum. */
  boolean madeFrom(Class<?> type, Long checksum) {
    synchronized (checksums) {
      Map<String, Long> defined = checksums.get(type.getClassLoader());
      return defined != null && checksum.equals(defined.get(type.getName().replace('.', '/')));
    }
  }
}

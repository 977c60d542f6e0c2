package wholoaded.recorder;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.net.URL;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;

/** Notes each class that a loader hands to the JVM, and changes none. */
final class Definitions implements ClassFileTransformer {
  /** More than a class has supertypes that are defined along with it. */
  private static final int DEEPEST = 64;

  private final Journal journal;
  private final Loaders loaders;
  private final Recent<ClassLoader, String> recent = new Recent<>(1024);
  private Sha256 sha256;

  Definitions(Journal journal, Loaders loaders) {
    this.journal = journal;
    this.loaders = loaders;
  }

  /** No array, lambda or other hidden class, and none of ours. */
  static boolean isOrdinary(Class<?> type) {
    String name = type.getName();
    return !type.isArray() && !type.isPrimitive() && name.indexOf('/') < 0 && !isOurs(name);
  }

  private static boolean isOurs(String name) {
    return name.startsWith("wholoaded.recorder.") || name.startsWith(Hooks.PREFIX);
  }

  /** Their bytes are no longer to be seen. */
  void addLoaded(Class<?>[] classes) {
    for (Class<?> type : classes) {
      ClassLoader loader = type.getClassLoader();
      if (isOrdinary(type) && !Loaders.isIgnored(loader)) {
        write(loader, type.getName(), loader == null ? null : type.getProtectionDomain(), null);
      }
    }
  }

  void watch(Instrumentation instrumentation) throws ReflectiveOperationException {
    sha256 = new Sha256();
    instrumentation.addTransformer(this);
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String path, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
    try {
      if (redefined == null && !Loaders.isIgnored(loader)) {
        // A loader may leave the name to the class file. The JDK does that for hidden classes.
        String name = path != null || loader == null ? path : Hooks.nameIn(bytes);
        if (name != null && !isOurs(name.replace('/', '.'))) {
          add(loader, name.replace('/', '.'), domain, bytes);
        }
      }
    } catch (Throwable thrown) {
      journal.gap("the recorder met a " + thrown.getClass().getName());
    }
    return null;
  }

  /** The classes that this thread has begun to define, and that are not there. */
  List<Line> unfinished() throws ReflectiveOperationException {
    List<Line> unfinished = new ArrayList<>();
    for (Recent.Entry<ClassLoader, String> each : recent.ofThisThread(DEEPEST)) {
      ClassLoader loader = each.get();
      if (loader != null && !Jdk.hasLoaded(loader, each.note)) {
        unfinished.add(new Line().text("name", each.note).number("loader", loaders.id(loader)));
        each.clear();
      }
    }
    return unfinished;
  }

  private void add(ClassLoader loader, String name, ProtectionDomain domain, byte[] bytes)
      throws ReflectiveOperationException {
    if (loader != null) {
      recent.add(loader, name);
    }
    write(loader, name, domain, loader == null ? null : sha256.of(bytes));
  }

  private void write(ClassLoader loader, String name, ProtectionDomain domain, String hash) {
    Line line = new Line("defined").text("name", name).number("loader", loaders.id(loader));
    line.text("source", loader == null ? Jdk.sourceInBootstrap(name) : location(domain));
    journal.write(Journal.Part.CLASSES, line.text("sha256", hash));
  }

  /** A URL's toString would run its handler, which may be the host's. */
  private static String location(ProtectionDomain domain) {
    CodeSource source = domain == null ? null : domain.getCodeSource();
    URL url = source == null ? null : source.getLocation();
    if (url == null) {
      return null;
    }
    String host = url.getHost() == null || url.getHost().isEmpty() ? "" : "//" + url.getHost();
    return url.getProtocol() + ":" + host + url.getPath();
  }
}

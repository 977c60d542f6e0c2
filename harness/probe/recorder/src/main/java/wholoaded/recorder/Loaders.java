package wholoaded.recorder;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Numbers the loaders, and describes each when it is first met. The bootstrap loader is 0. */
final class Loaders {
  private final Journal journal;

  /** The lines of the families' loaders.txt: a class, a fact, and a path of fields. */
  private final List<String[]> facts = new ArrayList<>();

  private final Map<Key, Integer> ids = new HashMap<>();
  private final ReferenceQueue<ClassLoader> collected = new ReferenceQueue<>();
  private int lastId;

  /** A WeakHashMap would call the loader's own hashCode. */
  private static final class Key extends WeakReference<ClassLoader> {
    private final int hash;

    Key(ClassLoader loader, ReferenceQueue<ClassLoader> queue) {
      super(loader, queue);
      hash = System.identityHashCode(loader);
    }

    @Override
    public int hashCode() {
      return hash;
    }

    @Override
    public boolean equals(Object other) {
      return other == this || get() != null && get() == ((Key) other).get();
    }
  }

  Loaders(Journal journal, ZipFile jar) throws IOException {
    this.journal = journal;
    for (ZipEntry entry : Collections.list(jar.entries())) {
      if (entry.getName().endsWith("/loaders.txt")) {
        try (BufferedReader lines =
            new BufferedReader(new InputStreamReader(jar.getInputStream(entry), UTF_8))) {
          for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            facts.add(line.split(" "));
          }
        }
      }
    }
    id(Jdk.APP);
  }

  /** Ours, and those in which the JDK's reflection keeps the classes that it makes. */
  static boolean isIgnored(ClassLoader loader) {
    String type = loader == null ? "" : loader.getClass().getName();
    return type.startsWith("wholoaded.")
        || type.endsWith(".reflect.DelegatingClassLoader")
        || type.equals("sun.reflect.misc.MethodUtil");
  }

  int id(ClassLoader loader) {
    if (loader == null) {
      return 0;
    }
    int id;
    synchronized (this) {
      Integer known = ids.get(new Key(loader, null));
      if (known != null) {
        return known;
      }
      for (Reference<?> gone = collected.poll(); gone != null; gone = collected.poll()) {
        ids.remove(gone);
      }
      id = ++lastId;
      ids.put(new Key(loader, collected), id);
    }
    try {
      new Privileged() {
        @Override
        void work() throws ReflectiveOperationException {
          describe(loader, id); // That may load classes, so it must hold no lock.
        }
      }.perform();
    } catch (Exception e) {
      journal.gap("the recorder met a " + e.getClass().getName());
    }
    return id;
  }

  private void describe(ClassLoader loader, int id) throws ReflectiveOperationException {
    List<String> types = new ArrayList<>();
    for (Class<?> each = loader.getClass(); each != Object.class; each = each.getSuperclass()) {
      types.add(each.getName());
    }
    Line found = new Line();
    for (String[] fact : facts) {
      if (types.contains(fact[0])) {
        found.text(fact[1], follow(loader, fact[2]));
      }
    }
    Line line = new Line("loader").number("id", id).number("parent", id(loader.getParent()));
    line.list("types", types).object("facts", found).flag("is_app", loader == Jdk.APP);
    journal.write(Journal.Part.CLASSES, line.text("name", Jdk.nameOf(loader)));
  }

  /** Null where a field is, or where this release of the runtime has none of that name. */
  private static String follow(Object loader, String path) {
    Object value = loader;
    try {
      for (String name : path.split("\\.")) {
        value = value == null ? null : Jdk.field(value.getClass(), name).get(value);
      }
      return value == null ? null : value.toString();
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      return null;
    }
  }
}

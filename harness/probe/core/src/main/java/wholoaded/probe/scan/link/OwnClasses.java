package wholoaded.probe.scan.link;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import wholoaded.probe.files.Copy;
import wholoaded.probe.files.Root;
import wholoaded.probe.inspect.Thrown;
import wholoaded.probe.scan.index.ClassFile;
import wholoaded.probe.scan.index.ClassFileReader;
import wholoaded.probe.scan.index.Indexes;
import wholoaded.probe.scan.index.Pool;

/** Asks for every class that a unit holds, and reads the code of those that won. */
public final class OwnClasses {
  /** A jar with fewer classes is read about as quickly as an index of it. */
  private static final int WORTH_AN_INDEX = 30;

  private final View view;
  private final Holdings holdings;
  private final Pool pool;
  private final ClassLoader loader;
  private final Map<Root, Map<String, ClassFile>> indexes = new ConcurrentHashMap<>();

  public OwnClasses(View view, Holdings holdings, Pool pool, ClassLoader loader) {
    this.view = view;
    this.holdings = holdings;
    this.pool = pool;
    this.loader = loader;
  }

  /** The largest comes first, so that the threads end together. */
  public void index(List<Root> path, Indexes reader, int threads) throws Exception {
    Map<Root, Integer> sizes = new ConcurrentHashMap<>();
    for (Root root : path) {
      if (root.isJar() && root.classes().size() >= WORTH_AN_INDEX) {
        sizes.put(root, root.classes().size());
      }
    }
    List<Root> jars = new ArrayList<>(sizes.keySet());
    jars.sort(Comparator.comparing(sizes::get, Comparator.reverseOrder()));
    Parallel.oneByOne(jars, threads, jar -> indexes.put(jar, reader.of(jar)));
  }

  public void presume(int threads) throws Exception {
    Presumptions presumptions = new Presumptions(view, loader);
    for (Map.Entry<Root, Map<String, ClassFile>> each : indexes.entrySet()) {
      presumptions.consider(each.getKey(), each.getValue(), holdings);
    }
    List<String> witnesses = presumptions.takeWitnesses();
    view.presumptions = presumptions;
    Parallel.forEach(witnesses, threads, view::ask);
  }

  public void read(int askingThreads, int threads) throws Exception {
    Parallel.forEach(holdings.names, askingThreads, view::ask);
    Parallel.forEach(holdings.names, threads, this::read);
    holdings.names.stream().map(view.own::get).filter(Objects::nonNull).forEach(view.files::add);
  }

  private void read(String name) throws Exception {
    if (view.own.containsKey(name)) {
      return;
    }
    JavaType type = view.type(name);
    Throwable thrown = type == null ? (Throwable) view.ask(name) : null;
    List<Root> holders = holdings.own.get(name);
    Copy copy = null;
    if (type != null && type.loader == loader) {
      boolean isLarge = view.presumptions != null;
      ClassFile only = isLarge && holders.size() == 1 ? indexed(name, holders.get(0)) : null;
      if (only != null && view.loaded.learn(type, holders.get(0), only)) {
        view.addOwn(type, only);
        return;
      }
      copy = view.loaded.copy(type);
      view.loaded.learn(type, copy);
    } else if (Fault.whyNotShared(thrown) != null
        || Thrown.chain(thrown).stream().anyMatch(LinkageError.class::isInstance)) {
      List<Copy> copies = holders.get(0).copies(name.replace('.', '/') + ".class");
      copy = copies.isEmpty() ? null : copies.get(0);
    }
    ClassFile file = copy == null ? null : fileOf(name, copy, holders);
    if (file != null) {
      view.addOwn(type, file);
      if (type == null) {
        view.undefined.put(name, copy);
      }
    }
  }

  private ClassFile indexed(String name, Root jar) {
    return indexes.getOrDefault(jar, Collections.emptyMap()).get(name);
  }

  private ClassFile fileOf(String name, Copy copy, List<Root> holders) throws Exception {
    for (Root holder : holders) {
      ClassFile indexed = indexed(name, holder);
      if (indexed != null && indexed.source.equals(copy.source)) {
        return indexed;
      }
    }
    return ClassFileReader.read(name, copy.source, view.unit.asDefined(name, copy.bytes), pool);
  }
}

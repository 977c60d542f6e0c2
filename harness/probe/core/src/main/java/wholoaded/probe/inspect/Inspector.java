package wholoaded.probe.inspect;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import wholoaded.probe.files.Jdk;
import wholoaded.probe.files.RootCache;

/**
 * Reads live loaders into {@link Node}s, whoever made them. It creates and changes none.
 *
 * <p>This class knows the JDK's loaders and any URLClassLoader. A family extends it for its own.
 * Each node has a <em>key</em>: its loader, or what the family has in a loader's place.
 */
public class Inspector {
  /** The key of the bootstrap loader, where null would not do. */
  public static final Object BOOTSTRAP = new Object();

  public final RootCache rootCache = new RootCache();

  /** The loaders that belong to no unit, by label. */
  public final Map<String, ClassLoader> named = new LinkedHashMap<>();

  /** The loaders that a step has kept, by the name that it gave them. */
  public final Map<String, ClassLoader> kept = Collections.synchronizedMap(new HashMap<>());

  private final Supplier<List<Unit>> units;
  private final Map<Object, Integer> ids = new WeakHashMap<>();
  private final Map<Object, Node> nodes = new IdentityHashMap<>();
  private final List<Node> inOrder = new ArrayList<>();
  private int lastId;
  private int epoch;
  private int wires;

  /** {@code units} gives the units as they are at that moment. */
  public Inspector(Supplier<List<Unit>> units) {
    this.units = units;
    named.put("platform", Jdk.PLATFORM);
    named.put("app", Jdk.APP);
  }

  public final List<Unit> units() {
    return units.get();
  }

  /** A number that changes whenever {@link #nodes} may have. */
  public final synchronized int epoch() {
    int now = wireCount();
    if (now != wires) {
      wires = now;
      dropNodes();
    }
    return epoch;
  }

  /** Drops all that was read from the runtime and the files. */
  public final synchronized void forget() throws IOException {
    dropNodes();
    rootCache.close();
  }

  public final synchronized List<Node> nodes() throws Exception {
    epoch();
    List<Object> keys = new ArrayList<>(Arrays.asList(BOOTSTRAP));
    named.values().forEach(loader -> keys.add(keyOf(loader)));
    kept.values().forEach(loader -> keys.add(keyOf(loader)));
    keys.addAll(keys());
    for (Object key : keys) {
      node(key);
    }
    return new ArrayList<>(inOrder);
  }

  /** A node's parent, and so on upwards. */
  public final List<Node> above(Node node) throws Exception {
    List<Node> above = new ArrayList<>();
    if (node.parent == null) {
      return above;
    }
    for (Node each : nodes()) {
      if (node.parent == each.id) {
        above.add(each);
        above.addAll(above(each));
      }
    }
    return above;
  }

  public final Node nodeOf(ClassLoader loader) throws Exception {
    return node(keyOf(loader));
  }

  public final synchronized Node node(Object key) throws Exception {
    Node node = nodes.get(key);
    if (node == null) {
      node = new Node(id(key));
      nodes.put(key, node);
      inOrder.add(node);
      describe(key, node);
    }
    return node;
  }

  public final synchronized int id(Object key) {
    return ids.computeIfAbsent(key, unused -> ++lastId);
  }

  public Object keyOf(ClassLoader loader) {
    return loader == null ? BOOTSTRAP : loader;
  }

  /** The runtime's switches that bear on every search, as it has them. */
  public Map<String, String> settings() {
    return Collections.emptyMap();
  }

  /** Whether a CodeSource under this loader names the very root that the class came from. */
  protected boolean trustsCodeSource(ClassLoader loader) {
    return true;
  }

  /** Whether a URL of the runtime's own scheme points into this node. */
  protected boolean serves(Node node, URL url) {
    return false;
  }

  /** The keys of this runtime's own nodes. */
  protected List<Object> keys() {
    return units().stream().map(Unit::key).collect(Collectors.toList());
  }

  /** How many wires there are, in a runtime where a mere question can add one. */
  protected int wireCount() {
    return 0;
  }

  /** Fills in a new node. */
  protected void describe(Object key, Node node) throws Exception {
    if (key == BOOTSTRAP) {
      node.label = "bootstrap";
      node.isOrdinary = true;
      node.order = Node.PARENT_FIRST;
      return;
    }
    if (key instanceof Unit) {
      node.label = ((Unit) key).name();
      node.order = Node.BROKEN;
      return;
    }
    ClassLoader loader = (ClassLoader) key;
    node.label = label(loader);
    node.parent = nodeOf(loader.getParent()).id;
    if (named.containsValue(loader) || loader.getClass() == URLClassLoader.class) {
      node.order = Node.PARENT_FIRST;
    }
    node.isOrdinary =
        loader.getClass().getClassLoader() == null; // Only the JDK's own are known to be.
    if (loader == Jdk.APP) {
      for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
        if (!entry.matches(".*[/\\\\](org\\.jpype|wholoaded[/\\\\]agent)\\.jar")) {
          rootCache.follow(new File(entry).toURI().toURL(), node.roots);
        }
      }
    } else if (loader instanceof URLClassLoader && loader != Jdk.PLATFORM) {
      for (URL url : ((URLClassLoader) loader).getURLs()) {
        rootCache.follow(url, node.roots);
      }
    }
  }

  /** What reports call a loader. */
  protected String label(ClassLoader loader) {
    for (Map.Entry<String, ClassLoader> each : named.entrySet()) {
      if (each.getValue() == loader) {
        return each.getKey();
      }
    }
    return "custom:" + loader.getClass().getName();
  }

  private void dropNodes() {
    epoch++;
    nodes.clear();
    inOrder.clear();
  }
}

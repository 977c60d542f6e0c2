package wholoaded.probe.jvm;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import wholoaded.probe.files.Jdk;
import wholoaded.probe.inspect.Inspector;
import wholoaded.probe.inspect.Node;
import wholoaded.probe.inspect.Unit;

/** Knows a case's loaders by the names of their units. */
final class JvmInspector extends Inspector {
  /** A URLClassLoader does not tell that it has been closed. */
  final Set<Object> closed = Collections.newSetFromMap(new WeakHashMap<>());

  JvmInspector(Supplier<List<Unit>> units) {
    super(units);
  }

  @Override
  protected void describe(Object key, Node node) throws Exception {
    super.describe(key, node);
    node.facts.put("stopped", closed.contains(key));
    if (key instanceof ChildFirstLoader) {
      node.order = Node.CHILD_FIRST;
    }
  }

  @Override
  protected String label(ClassLoader loader) {
    for (Unit unit : units()) {
      if (unit.key() == loader && loader != Jdk.APP) {
        return "custom:" + unit.name();
      }
    }
    return super.label(loader);
  }
}

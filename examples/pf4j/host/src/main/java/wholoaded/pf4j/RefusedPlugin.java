package wholoaded.pf4j;

import java.util.List;
import wholoaded.probe.inspect.Unit;

/** A plugin that PF4J would not load or resolve. Every question gets what PF4J threw. */
final class RefusedPlugin implements Unit {
  /** The ids of the plugins that it needs and cannot have. */
  final List<String> unmet;

  private final String name;
  private final RuntimeException thrown;

  RefusedPlugin(String name, RuntimeException thrown, List<String> unmet) {
    this.name = name;
    this.thrown = thrown;
    this.unmet = unmet;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public ClassLoader loader() {
    throw thrown;
  }
}

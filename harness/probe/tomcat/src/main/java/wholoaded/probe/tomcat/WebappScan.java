package wholoaded.probe.tomcat;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import wholoaded.probe.deploy.Plan;
import wholoaded.probe.files.Root;
import wholoaded.probe.inspect.Inspector;
import wholoaded.probe.inspect.Node;
import wholoaded.probe.scan.Effect;
import wholoaded.probe.scan.EntryPoints;
import wholoaded.probe.scan.ScannedUnit;

/** What a scan of one webapp learns from its configuration and its pages. */
final class WebappScan {
  private final WebappUnit webapp;
  private final Plan plan;
  private final String ee;
  private final List<String> paths;
  private final WebDescriptor descriptor;
  private final Set<String> components;
  private final Pages pages;

  /** Adds the entry points. */
  WebappScan(WebappUnit webapp, EntryPoints entries, Inspector inspector, Plan plan)
      throws Exception {
    this.webapp = webapp;
    this.plan = plan;
    ee = plan.details.getString("ee");
    paths = webapp.paths();
    descriptor = new WebDescriptor(webapp);
    Root content = inspector.rootCache.at(webapp.docBase);
    components = WebappEntryPoints.find(entries, content, descriptor, ee);

    List<Root> visible = new ArrayList<>(entries.roots);
    for (Node node : inspector.above(inspector.node(webapp.key()))) {
      visible.addAll(node.path());
    }
    TagLibraries libraries =
        new TagLibraries(webapp, content, paths, descriptor, visible, entries.notes);
    libraries.listeners.forEach(entries::add);
    pages = new Pages(webapp, content, entries, libraries, ee);
    pages.require(paths, descriptor);
  }

  void check(ScannedUnit scanned) throws Exception {
    if (descriptor.refusal != null) {
      String cause = "Tomcat cannot deploy " + webapp.name();
      scanned.report("undeployable", Effect.FAILURE, webapp.name(), cause, descriptor.refusal);
    }
    pages.report(scanned);
    new IgnoredAnnotations(scanned, descriptor, components, ee).report();
    Drivers drivers = new Drivers(webapp, scanned, paths);
    drivers.reportPools();
    if (plan.details.getBoolean("finds_drivers_early")) {
      drivers.reportUnregistered();
    }
  }
}

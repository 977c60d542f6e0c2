package wholoaded.probe.osgi;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.stream.Collectors;
import org.json.JSONObject;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;
import org.osgi.framework.launch.Framework;
import org.osgi.framework.launch.FrameworkFactory;
import org.osgi.framework.wiring.BundleRevision;
import org.osgi.framework.wiring.FrameworkWiring;
import wholoaded.probe.deploy.Host;
import wholoaded.probe.deploy.Plan;
import wholoaded.probe.inspect.BadRequest;
import wholoaded.probe.inspect.Inspector;
import wholoaded.probe.inspect.Reflection;
import wholoaded.probe.inspect.Unit;
import wholoaded.probe.scan.EntryPoints;
import wholoaded.probe.scan.ScannedUnit;

/**
 * A Felix or Equinox, driven through the standard API alone. It is a fresh one, unless a subclass
 * hands over one that a container has started.
 */
public class OsgiHost extends Host {
  private static final long STOP_MILLISECONDS = 10_000;

  protected final Framework framework;
  private final Map<String, BundleUnit> bundles = new LinkedHashMap<>();
  private final OsgiInspector inspector;

  /** Of the bundle that is being scanned. */
  private Descriptors descriptors;

  static Host open(Plan plan, ClassLoader frameworkLoader) throws Exception {
    Map<String, String> configuration = new HashMap<>();
    JSONObject properties = plan.details.getJSONObject("properties");
    properties.keySet().forEach(key -> configuration.put(key, properties.getString(key)));
    configuration.put("org.osgi.framework.storage", plan.file(".framework").getPath());
    if (plan.userFiles && !plan.start) {
      // Otherwise Equinox runs a lazy bundle's activator at the first load, though none started it.
      configuration.put("osgi.compatibility.eagerStart.LazyActivation", "false");
    }
    Framework framework =
        ServiceLoader.load(FrameworkFactory.class, frameworkLoader)
            .iterator()
            .next()
            .newFramework(configuration);
    framework.start();
    OsgiHost host = new OsgiHost(plan, framework, configuration);
    host.installAll();
    if (plan.details.getBoolean("one_by_one")) {
      host.launchOneByOne();
    }
    host.resolveAll();
    host.startAll();
    return host;
  }

  /** {@code configuration} is what the running framework was made with. */
  protected OsgiHost(Plan plan, Framework framework, Map<String, String> configuration) {
    super(plan);
    this.framework = framework;
    inspector = new OsgiInspector(framework, configuration, bundles.values());
  }

  /** Installs the plan's bundles. */
  protected final void installAll() throws IOException {
    for (JSONObject each : plan.objects("bundles")) {
      BundleUnit unit =
          new BundleUnit(
              framework, each.getString("id"), each.getString("path"), each.getString("name"));
      bundles.put(unit.id, unit);
      try {
        if (each.getBoolean("install")) {
          install(unit);
        }
      } catch (BundleException e) {
        notes.add(unit.name() + " could not be installed: " + e.getMessage());
      }
    }
  }

  /** Whether this revision of the bundle was installed from the plan, or has been adopted. */
  protected final boolean knows(Bundle bundle) {
    return inspector.wirings.revisionsOf(bundle).contains(bundle.adapt(BundleRevision.class));
  }

  /** Takes in a bundle that the container has installed. A hidden one is asked only by name. */
  protected final void adopt(Bundle bundle, File file, boolean isProvided, boolean isHidden) {
    bundles.values().removeIf(each -> each.bundle == bundle);
    BundleUnit unit =
        new BundleUnit(framework, bundle.getLocation(), file.getPath(), file.getName());
    unit.bundle = bundle;
    unit.isProvided = isProvided;
    unit.isHidden = isHidden;
    bundles.put(unit.id, unit);
    inspector.wirings.remember(unit, file);
  }

  /** Adds a unit for what the container would not deploy. It answers with the refusal. */
  protected final void addRefused(String name, BundleException refusal) {
    BundleUnit unit = new BundleUnit(framework, name, name, name);
    unit.refusal = refusal;
    bundles.put(name, unit);
  }

  /** Resolves all bundles, if the plan says so. */
  protected final void resolveAll() {
    if (plan.details.getBoolean("resolve") && !wiring().resolveBundles(null) && plan.userFiles) {
      Backlog backlog = new Backlog(framework.getBundleContext().getBundles(), inspector.wirings);
      backlog.resolveEach(framework.getBundleContext());
      bundles.values().forEach(unit -> unit.backlog = backlog);
    }
  }

  /** A bundle prefers an exporter that is resolved already, so this can give other wires. */
  private void launchOneByOne() {
    for (BundleUnit unit : launched()) {
      if (plan.start) {
        start(unit, 0);
      } else if (unit.bundle != null) {
        wiring().resolveBundles(Collections.singletonList(unit.bundle));
      }
    }
  }

  /** Those that the user's launcher starts come first, unless they have had their turn. */
  private void startAll() {
    if (plan.start) {
      List<BundleUnit> launched = launched();
      if (!plan.details.getBoolean("one_by_one")) {
        launched.forEach(unit -> start(unit, Bundle.START_ACTIVATION_POLICY));
      }
      units().stream()
          .filter(unit -> !launched.contains(unit))
          .forEach(unit -> start((BundleUnit) unit, Bundle.START_ACTIVATION_POLICY));
    }
  }

  /** The bundles that the user's launcher starts: by level, and then as they were installed. */
  private List<BundleUnit> launched() {
    List<Unit> units = units();
    return plan.objects("bundles").stream()
        .filter(each -> !each.isNull("level"))
        .sorted(Comparator.comparingInt(each -> each.getInt("level")))
        .map(each -> bundles.get(each.getString("id")))
        .filter(units::contains)
        .collect(Collectors.toList());
  }

  /** Starts a known bundle. If that fails, it goes to the failures. */
  protected final void start(Bundle bundle, int options) {
    for (BundleUnit unit : bundles.values()) {
      if (unit.bundle == bundle && !unit.isFragment()) {
        start(unit, options);
      }
    }
  }

  /** Null for a unit that is no installed bundle. */
  protected static Bundle bundleOf(Unit unit) {
    return unit instanceof BundleUnit ? ((BundleUnit) unit).bundle : null;
  }

  private void start(BundleUnit unit, int options) {
    try {
      unit.installed().start(options);
    } catch (BundleException e) {
      String why =
          Messages.withVersions(String.valueOf(e.getMessage()), framework.getBundleContext());
      notes.add(unit.name() + " did not start: " + why);
      if (unit.loaderIfReady() != null) { // A scan says better why one does not resolve.
        failures.add(unit.name(), "", e);
      }
    }
  }

  @Override
  public void finishStart() throws Exception {
    for (Unit each : units()) {
      BundleUnit unit = (BundleUnit) each;
      if (unit.bundle != null && unit.bundle.getState() == Bundle.STARTING) { // It is lazy.
        start(unit, 0);
      }
    }
    Components.addFailed(framework.getBundleContext(), bundles.values(), failures);
  }

  @Override
  public Inspector inspector() {
    return inspector;
  }

  @Override
  public List<Unit> units() {
    return inspector.units();
  }

  @Override
  public void findEntryPoints(Unit unit, EntryPoints entries) throws IOException {
    BundleUnit asked = (BundleUnit) unit;
    descriptors =
        new Descriptors(asked.bundle, inspector.rootCache.at(plan.file(asked.path)).location);
    new BundleEntryPoints(asked.bundle, descriptors, entries).find();
  }

  @Override
  public void check(Unit unit, ScannedUnit scanned) {
    descriptors.report(scanned);
  }

  @Override
  public Unit unitToAsk(String name) {
    Unit unit = unit(name);
    if (plan.userFiles && unit instanceof BundleUnit && ((BundleUnit) unit).isFragment()) {
      throw new BadRequest(unit.name() + " is a fragment.", "Ask its host.");
    }
    return unit;
  }

  @Override
  public Unit unit(String name) {
    if (name.equals("system.bundle")) {
      BundleUnit system = new BundleUnit(framework, name, null, name);
      system.bundle = framework;
      return system;
    }
    List<Unit> matches =
        bundles.values().stream()
            .filter(unit -> unit.name().equals(name) || unit.bareName().equals(name))
            .collect(Collectors.toList());
    if (bundles.containsKey(name) || matches.size() == 1) {
      return bundles.containsKey(name) ? bundles.get(name) : matches.get(0);
    }
    if (matches.isEmpty() || name.contains("@")) {
      return super.unit(name);
    }
    String names = matches.stream().map(Unit::name).collect(Collectors.joining(", "));
    throw new BadRequest(
        "More than one bundle is called " + name + ". Choose from: " + names + ".");
  }

  @Override
  public Object act(String verb, String target, JSONObject details) throws Exception {
    switch (verb) {
      case "install":
        install(bundle(target));
        return DONE;
      case "install-file":
        BundleUnit added =
            new BundleUnit(framework, "added:" + target, target, new File(target).getName());
        install(added);
        bundles.put(added.id, added);
        return added.name();
      case "resolve":
        return wiring().resolveBundles(selection(target));
      case "start":
        bundle(target).installed().start(Bundle.START_ACTIVATION_POLICY);
        return DONE;
      case "stop":
        bundle(target).installed().stop();
        return DONE;
      case "update":
        String to = details.getString("to");
        File replacement = plan.file(to).isFile() ? plan.file(to) : plan.file(bundle(to).path);
        bundle(target).installed().update(new FileInputStream(replacement));
        inspector.wirings.remember(bundle(target), replacement);
        return DONE;
      case "uninstall":
        bundle(target).installed().uninstall();
        return DONE;
      case "refresh":
        CountDownLatch refreshed = new CountDownLatch(1);
        wiring().refreshBundles(selection(target), event -> refreshed.countDown());
        refreshed.await();
        return DONE;
      case "state":
        return Wirings.state(bundle(target).installed());
      case "list_resources":
        return new Listings(bundle(details.getString("from")), details).resources(target);
      case "find_entries":
        return new Listings(bundle(details.getString("from")), details).entries(target);
      case "entry_paths":
        return new Listings(bundle(details.getString("from")), details).entryPaths(target);
      default:
        return super.act(verb, target, details);
    }
  }

  private void install(BundleUnit unit) throws BundleException, IOException {
    File file = plan.file(unit.path);
    try (InputStream jar = file.isFile() ? new FileInputStream(file) : null) {
      String location = jar == null ? "reference:" + file.toURI() : unit.id;
      unit.bundle = framework.getBundleContext().installBundle(location, jar);
      unit.refusal = null;
      inspector.wirings.remember(unit, file);
    } catch (BundleException e) {
      unit.refusal = e;
      throw e;
    }
  }

  private BundleUnit bundle(String name) {
    if (!(unit(name) instanceof BundleUnit)) {
      throw new BadRequest(name + " is not a bundle.");
    }
    return (BundleUnit) unit(name);
  }

  private List<Bundle> selection(String target) throws BundleException {
    return target.equals("*") ? null : Collections.singletonList(bundle(target).installed());
  }

  private FrameworkWiring wiring() {
    return framework.adapt(FrameworkWiring.class);
  }

  @Override
  public void close() throws Exception {
    framework.stop();
    framework.waitForStop(STOP_MILLISECONDS);
    endResolverThreads();
  }

  /** Felix leaves them idle for a minute, so a long run would gather thousands. */
  private void endResolverThreads() {
    try {
      Object executor = Reflection.field(Reflection.field(framework, "m_resolver"), "m_executor");
      if (executor instanceof ExecutorService) {
        ((ExecutorService) executor).shutdown();
      }
    } catch (ReflectiveOperationException e) {
      // Equinox has none.
    }
  }
}

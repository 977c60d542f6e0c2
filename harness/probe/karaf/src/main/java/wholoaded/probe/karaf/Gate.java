package wholoaded.probe.karaf;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.osgi.framework.Bundle;
import wholoaded.probe.deploy.Plan;

/** Lets Karaf start its own bundles, and remembers which of the user's it meant to start. */
final class Gate implements Predicate<Object> {
  private final Plan plan;
  private final Set<Bundle> held = new LinkedHashSet<>();
  private volatile Thread probe;

  Gate(Plan plan) {
    this.plan = plan;
  }

  @Override
  public boolean test(Object asking) {
    Bundle bundle = (Bundle) asking;
    if (bundle.getBundleId() == 0) {
      return true;
    }
    String starts = Supply.of(bundle, plan).starts;
    if (starts.equals("never")) {
      return false;
    }
    boolean isOpen = probe != null && (plan.start || probe == Thread.currentThread());
    if (isOpen || starts.equals("always") || (plan.start && starts.equals("with-start"))) {
      return true;
    }
    hold(bundle);
    return false;
  }

  synchronized void hold(Bundle bundle) {
    held.add(bundle);
  }

  /** Lets this thread start any bundle, and with --start all threads. Returns those held back. */
  synchronized List<Bundle> open() {
    probe = Thread.currentThread();
    held.removeIf(bundle -> bundle.getState() == Bundle.UNINSTALLED);
    return new ArrayList<>(held);
  }
}

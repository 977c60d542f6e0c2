package wholoaded.probe.tomcat;

import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.catalina.Context;
import org.apache.catalina.Lifecycle;
import org.apache.catalina.LifecycleEvent;
import org.apache.catalina.LifecycleListener;
import org.apache.catalina.WebResourceRoot;
import org.apache.catalina.WebResourceSet;
import org.apache.catalina.startup.ExpandWar;
import org.apache.catalina.webresources.AbstractResourceSet;
import org.apache.catalina.webresources.DirResourceSet;
import wholoaded.probe.deploy.Plan;
import wholoaded.probe.inspect.Reflection;

/**
 * A copy has real files where its original has symbolic links. Once Tomcat has read a webapp's
 * context files, this takes out those that it would not follow.
 */
final class Links implements LifecycleListener {
  private final List<File> links = new ArrayList<>();
  private final List<String> notes;

  Links(Plan plan, List<String> notes) {
    this.notes = notes;
    plan.details.getJSONArray("links").forEach(path -> links.add(plan.file((String) path)));
  }

  @Override
  public void lifecycleEvent(LifecycleEvent event) {
    if (!event.getType().equals(Lifecycle.BEFORE_START_EVENT)) {
      return;
    }
    Context context = (Context) event.getLifecycle();
    WebResourceRoot resources = context.getResources();
    boolean allowed = resources != null && resources.getAllowLinking();
    if (!allowed) {
      removeBelow(context.getDocBase());
    }
    for (WebResourceSet set : mounts(resources)) {
      if (set instanceof DirResourceSet && !allowsLinking(set, allowed)) {
        removeBelow(base(set));
      }
    }
  }

  private static List<WebResourceSet> mounts(WebResourceRoot resources) {
    List<WebResourceSet> sets = new ArrayList<>();
    if (resources != null) {
      Collections.addAll(sets, resources.getPreResources());
      Collections.addAll(sets, resources.getJarResources());
      Collections.addAll(sets, resources.getPostResources());
    }
    return sets;
  }

  private static String base(WebResourceSet set) {
    try {
      return (String) Reflection.field(AbstractResourceSet.class, "base", set);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private static boolean allowsLinking(WebResourceSet set, boolean otherwise) {
    try {
      return (Boolean) Reflection.get(set, "getAllowLinking");
    } catch (ReflectiveOperationException e) {
      return otherwise; // A release in which a set has no setting of its own.
    }
  }

  private void removeBelow(String folder) {
    for (File link : links) {
      if (link.getPath().startsWith(folder + File.separator) && link.exists()) {
        ExpandWar.delete(link);
        notes.add(
            "Skipped "
                + link
                + ": it is a symbolic link, which Tomcat follows only with"
                + " <Resources allowLinking=\"true\"/>.");
      }
    }
  }
}

package wholoaded.probe.osgi;

import java.net.URL;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Enumeration;
import java.util.List;
import java.util.stream.Collectors;
import org.json.JSONArray;
import org.json.JSONObject;
import org.osgi.framework.wiring.BundleWiring;
import wholoaded.probe.inspect.BadRequest;
import wholoaded.probe.inspect.Listed;

/** Lists a bundle's entries and resources. What has no order by the specification is sorted. */
final class Listings {
  private final BundleUnit unit;
  private final String pattern;
  private final List<Object> options;
  private final boolean viaWiring;

  Listings(BundleUnit unit, JSONObject details) {
    this.unit = unit;
    pattern = details.optString("pattern", null);
    options = details.optJSONArray("options", new JSONArray()).toList();
    viaWiring = details.optString("via").equals("wiring");
  }

  List<String> resources(String path) throws Exception {
    int flags =
        flag("recurse", BundleWiring.LISTRESOURCES_RECURSE)
            | flag("local", BundleWiring.LISTRESOURCES_LOCAL);
    return sorted(wiring().listResources(path, pattern, flags));
  }

  List<String> entryPaths(String path) throws Exception {
    return sorted(listOf(unit.installed().getEntryPaths(path)));
  }

  List<Listed> entries(String path) throws Exception {
    if (options.contains("local")) {
      throw new BadRequest("find_entries has no option local.", "It is for list_resources.");
    }
    List<URL> urls =
        viaWiring
            ? wiring().findEntries(path, pattern, flag("recurse", BundleWiring.FINDENTRIES_RECURSE))
            : listOf(unit.installed().findEntries(path, pattern, options.contains("recurse")));
    return urls == null ? null : sortedWithinBundles(urls);
  }

  /** A host comes before its fragments, and that order stays as the framework gave it. */
  private static List<Listed> sortedWithinBundles(List<URL> urls) {
    List<Listed> entries = urls.stream().map(Listed::new).collect(Collectors.toList());
    int start = 0;
    for (int end = 1; end <= urls.size(); end++) {
      if (end == urls.size() || !urls.get(end).getHost().equals(urls.get(start).getHost())) {
        entries.subList(start, end).sort(Comparator.comparing(each -> each.path));
        start = end;
      }
    }
    return entries;
  }

  private BundleWiring wiring() throws Exception {
    if (unit.installed().adapt(BundleWiring.class) == null) {
      unit.loader(); // Resolves the bundle, or throws why it cannot.
    }
    return unit.installed().adapt(BundleWiring.class);
  }

  private int flag(String option, int value) {
    return options.contains(option) ? value : 0;
  }

  private static List<String> sorted(Collection<String> names) {
    return names == null ? null : names.stream().sorted().collect(Collectors.toList());
  }

  private static <T> List<T> listOf(Enumeration<T> found) {
    return found == null ? new ArrayList<>() : Collections.list(found);
  }
}

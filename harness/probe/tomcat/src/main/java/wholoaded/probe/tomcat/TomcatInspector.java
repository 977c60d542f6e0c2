package wholoaded.probe.tomcat;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.net.URL;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.stream.Collectors;
import org.apache.catalina.WebResourceRoot;
import org.apache.catalina.loader.WebappClassLoaderBase;
import wholoaded.probe.files.Bytes;
import wholoaded.probe.files.Root;
import wholoaded.probe.inspect.Inspector;
import wholoaded.probe.inspect.Node;
import wholoaded.probe.inspect.Reflection;

/** Knows the loaders of a running Tomcat and of its webapps. */
final class TomcatInspector extends Inspector {
  private final List<WebappUnit> webapps;

  /** A stopped loader no longer knows its webapp or its path. */
  private final Map<ClassLoader, String> labels = new WeakHashMap<>();

  private final Map<ClassLoader, List<WebappPath.Mount>> paths = new WeakHashMap<>();

  /** The list of webapps may change. */
  TomcatInspector(Object bootstrap, List<WebappUnit> webapps) throws ReflectiveOperationException {
    super(() -> webapps.stream().filter(each -> each.context != null).collect(Collectors.toList()));
    this.webapps = webapps;
    named.put("common", (ClassLoader) Reflection.field(bootstrap, "commonLoader"));
    named.put("server", (ClassLoader) Reflection.field(bootstrap, "catalinaLoader"));
    named.put("shared", (ClassLoader) Reflection.field(bootstrap, "sharedLoader"));
  }

  /** Call it whenever a webapp may have got a new loader. */
  void rememberWebapps() throws Exception {
    for (WebappUnit webapp : webapps) {
      if (webapp.loaderIfReady() != null) {
        remember(webapp);
      }
    }
  }

  /** Learns a running webapp's search path, and which files Tomcat has made from its docBase. */
  private void remember(WebappUnit webapp) throws Exception {
    WebResourceRoot resources = webapp.context.getResources();
    String original = rootCache.at(webapp.docBase).location;
    String inside = original + (webapp.docBase.isFile() ? "!" : "");
    File main = new File(WebappPath.main(resources).toURI());
    rootCache.alias(main, main.isFile() ? original : inside);
    rootCache.alias(
        new File(webapp.context.getWorkPath(), "application-jars"), inside + "/WEB-INF/lib");
    labels.put(webapp.loader(), "webapp:" + webapp.name());
    paths.put(webapp.loader(), WebappPath.mounted(resources));
  }

  @Override
  protected void describe(Object key, Node node) throws Exception {
    if (!paths.containsKey(key)) {
      super.describe(key, node);
      // Tomcat publishes catalina.properties as system properties.
      markUnsorted(node, System.getProperty(node.label + ".loader"));
      return;
    }
    WebappClassLoaderBase loader = (WebappClassLoaderBase) key;
    node.label = labels.get(loader);
    node.order = "webapp";
    node.parent = nodeOf(loader.getParent()).id;
    node.facts
        .put("delegate", loader.getDelegate())
        .put("custom", !loader.getClass().getName().startsWith("org.apache.catalina.loader."))
        .put("stopped", !loader.getState().isAvailable());
    node.isOrdinary = !node.facts.getBoolean("custom") && Migration.transformers(loader).isEmpty();
    String configuration = null;
    for (WebappUnit webapp : webapps) {
      if (webapp.loaderIfReady() == loader) {
        remember(webapp); // Its files may have changed.
        configuration = new String(Bytes.of(webapp.context.getConfigFile()), UTF_8);
      }
    }
    for (WebappPath.Mount mount : paths.get(loader)) {
      if (mount.isStaticOnly) {
        node.addOffPath(rootCache.at(mount.url));
      } else {
        node.roots.add(rootCache.at(mount.url));
      }
    }
    markUnsorted(node, configuration);
    int mounted = node.roots.size();
    for (URL url : WebappPath.added(loader)) {
      rootCache.follow(url, node.roots);
    }
    node.facts.put("added_roots", node.roots.size() - mounted);
  }

  /** A jar that the configuration does not name was found by listing its folder. */
  private static void markUnsorted(Node node, String configuration) {
    for (Root root : node.roots) {
      String name = root.location.substring(root.location.lastIndexOf('/'));
      if (configuration != null
          && name.toLowerCase().endsWith(".jar")
          && !configuration.contains(name)) {
        node.unsorted.add(root);
      }
    }
  }

  @Override
  protected String label(ClassLoader loader) {
    boolean jsp = loader.getClass().getName().equals("org.apache.jasper.servlet.JasperLoader");
    String webapp = labels.get(loader.getParent());
    return jsp && webapp != null ? webapp.replaceFirst("^webapp:", "jsp:") : super.label(loader);
  }
}

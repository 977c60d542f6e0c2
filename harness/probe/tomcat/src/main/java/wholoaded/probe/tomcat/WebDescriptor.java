package wholoaded.probe.tomcat;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.apache.catalina.Context;
import org.apache.tomcat.JarScanType;
import org.apache.tomcat.util.descriptor.web.FilterDef;
import org.apache.tomcat.util.descriptor.web.FragmentJarScannerCallback;
import org.apache.tomcat.util.descriptor.web.ServletDef;
import org.apache.tomcat.util.descriptor.web.WebXml;
import org.apache.tomcat.util.descriptor.web.WebXmlParser;
import org.apache.tomcat.util.scan.StandardJarScanner;
import org.xml.sax.InputSource;
import org.xml.sax.SAXParseException;
import wholoaded.probe.files.Root;
import wholoaded.probe.files.Xml;
import wholoaded.probe.inspect.Reflection;

/** A webapp's web.xml and fragments, read, ordered and merged by Tomcat. That loads no class. */
final class WebDescriptor {
  static final String PATH = "/WEB-INF/web.xml";

  final WebXml xml = new WebXml();

  /** Why Tomcat would not start the webapp, or null. */
  String refusal;

  /** Whether web.xml needs a variable or an entity that Tomcat was not given here. */
  boolean isPartial;

  private final Context context;
  private final WebXmlParser parser = new WebXmlParser(false, false, true);

  /** The fragments that count, by the name of their jar. A jar without one has an empty one. */
  private final Map<String, WebXml> fragments = new HashMap<>();

  private boolean isOrdered;

  WebDescriptor(WebappUnit webapp) throws Exception {
    context = webapp.context;
    Logger log = Logger.getLogger(WebXml.class.getPackage().getName());
    Complaints complaints = new Complaints();
    log.addHandler(complaints);
    try {
      byte[] text = webapp.read(PATH);
      if (text != null && !parse(text)) {
        isPartial = mayNeedMore(text);
        refusal = isPartial ? null : "It cannot read WEB-INF/web.xml. " + complaints.first;
      } else if (!mergeFragments()) {
        refusal = "It cannot read or merge the web fragments. " + complaints.first;
      }
    } catch (IllegalArgumentException e) {
      refusal = e.getMessage(); // Two fragments have one name, or their order is circular.
    } finally {
      log.removeHandler(complaints);
    }
    if (refusal != null) {
      refusal = refusal.replaceAll("(jar:|war:)*file:\\S*?/(?=WEB-INF/lib/)", "");
    }
  }

  /** Whether Tomcat looks at annotations such as PostConstruct. */
  boolean injects() {
    return !xml.isMetadataComplete() && !context.getIgnoreAnnotations();
  }

  /** Whether it looks for annotations such as WebServlet in the jar or folder at that location. */
  boolean scans(String location) {
    WebXml fragment = fragments.get(jarName(location));
    return !xml.isMetadataComplete()
        && (!isJar(location) || fragment != null && !fragment.isMetadataComplete());
  }

  /** Whether it runs the ServletContainerInitializers that this jar or folder lists. */
  boolean initializes(Root root) {
    return !isOrdered || !isJar(root.location) || fragments.containsKey(jarName(root.location));
  }

  /** The servlets, filters and listeners that are declared. */
  List<String> components() {
    List<String> names = new ArrayList<>(xml.getListeners());
    xml.getServlets().values().forEach(each -> names.add(each.getServletClass()));
    xml.getFilters().values().forEach(each -> names.add(each.getFilterClass()));
    names.removeIf(name -> name == null || name.contains("${"));
    return names;
  }

  /** The parameters of the context, and of each servlet and filter. */
  List<Map.Entry<String, String>> parameters() {
    List<Map.Entry<String, String>> all = new ArrayList<>(xml.getContextParams().entrySet());
    for (ServletDef servlet : xml.getServlets().values()) {
      all.addAll(servlet.getParameterMap().entrySet());
    }
    for (FilterDef filter : xml.getFilters().values()) {
      all.addAll(filter.getParameterMap().entrySet());
    }
    all.removeIf(each -> each.getKey() == null || each.getValue() == null);
    return all;
  }

  static String jarName(String location) {
    return location.replaceFirst("!/META-INF/versions/\\d+$", "").replaceFirst("(?s).*/", "");
  }

  static boolean isJar(String location) {
    return jarName(location).endsWith(".jar");
  }

  private boolean parse(byte[] text) {
    return parser.parseWebXml(new InputSource(new ByteArrayInputStream(text)), xml, false);
  }

  private boolean mayNeedMore(byte[] text) {
    try {
      Xml.parse(text);
    } catch (IOException e) {
      return false;
    }
    return !context.getXmlBlockExternal() || new String(text, UTF_8).contains("${");
  }

  @SuppressWarnings("unchecked")
  private boolean mergeFragments() throws Exception {
    Set<String> absolute = xml.getAbsoluteOrdering();
    FragmentJarScannerCallback found =
        new FragmentJarScannerCallback(parser, false, absolute == null || !absolute.isEmpty());
    StandardJarScanner scanner = new StandardJarScanner();
    scanner.setScanClassPath(false); // The fragments in Tomcat's own lib/ do not count.
    scanner.setJarScanFilter(context.getJarScanner().getJarScanFilter());
    Object servletContext = Reflection.get(context, "getServletContext");
    call(scanner, "scan", JarScanType.PLUGGABILITY, servletContext, found);
    Set<WebXml> ordered =
        (Set<WebXml>) call(xml, "orderWebFragments", xml, found.getFragments(), null);
    isOrdered = absolute != null;
    for (WebXml fragment : ordered) {
      fragments.put(fragment.getJarName(), fragment);
      isOrdered |=
          !fragment.getBeforeOrdering().isEmpty() || !fragment.getAfterOrdering().isEmpty();
    }
    return found.isOk() && (xml.isMetadataComplete() || xml.merge(ordered));
  }

  /** For a method that takes a ServletContext, which is javax's or jakarta's. */
  private static Object call(Object owner, String name, Object... arguments) throws Exception {
    Method method =
        Arrays.stream(owner.getClass().getMethods())
            .filter(each -> each.getName().equals(name))
            .findAny()
            .orElseThrow(() -> new NoSuchMethodException(name));
    try {
      return method.invoke(owner, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof Exception ? (Exception) e.getCause() : e;
    }
  }

  /** Tomcat says what is wrong only in its log. */
  private static final class Complaints extends Handler {
    String first = "";

    @Override
    public void publish(LogRecord record) {
      Throwable thrown = record.getThrown();
      if (!first.isEmpty()) {
        return;
      }
      first = thrown == null ? record.getMessage() : String.valueOf(thrown.getMessage());
      if (thrown instanceof SAXParseException) {
        first = "Line " + ((SAXParseException) thrown).getLineNumber() + ": " + first;
      }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
  }
}

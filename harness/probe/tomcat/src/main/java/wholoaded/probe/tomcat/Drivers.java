package wholoaded.probe.tomcat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import org.json.JSONObject;
import wholoaded.probe.files.Root;
import wholoaded.probe.scan.Effect;
import wholoaded.probe.scan.EntryPoints;
import wholoaded.probe.scan.ScannedUnit;
import wholoaded.probe.scan.index.ClassFile;
import wholoaded.probe.scan.reach.Reach;

/** Finds JDBC drivers that lie where DriverManager or a pool cannot use them. */
final class Drivers {
  private static final String MANAGER = "java.sql.DriverManager";
  private static final String SETTINGS = "(?s).*\\.(properties|xml|ya?ml|json|conf|cfg|ini|txt)";

  private final WebappUnit webapp;
  private final ScannedUnit scanned;
  private final EntryPoints entries;

  /** The paths of the webapp's files, outside WEB-INF/classes and WEB-INF/lib. */
  private final List<String> paths;

  Drivers(WebappUnit webapp, ScannedUnit scanned, List<String> paths) {
    this.webapp = webapp;
    this.scanned = scanned;
    this.paths = paths;
    entries = scanned.entries;
  }

  /** Tomcat's pools, which lie in its lib/, take a driver from there if they can. */
  void reportPools() throws Exception {
    for (JSONObject pool : webapp.pools) {
      String driver = pool.getString("driver");
      String which = "The pool " + pool.getString("name") + " in " + pool.getString("where");
      if (!pool.getBoolean("tomcats") || driver.contains("${")) {
        continue;
      }
      Class<?> own = scanned.type(driver);
      if (own == null) {
        report(
            Effect.LOSS,
            driver,
            driver + " is missing",
            which + " cannot connect.",
            "Put its driver into Tomcat's lib/.");
      } else if (own.getClassLoader() == webapp.loader() && isInCommon(driver)) {
        String jar = scanned.source(own);
        boolean isUsed = ownCodeHas(own.getPackage().getName().replace('.', '/') + "/");
        report(
            isUsed ? Effect.LOSS : Effect.HAZARD,
            driver,
            WebDescriptor.jarName(jar) + " is a second copy of a pool's driver",
            String.format(
                "%s takes %s from Tomcat's lib/, so a cast of its objects to a class of %s throws"
                    + " ClassCastException.",
                which, driver, jar),
            "Leave that jar out (Maven: scope provided).");
      }
    }
  }

  /** DriverManager looks for drivers once, and Tomcat has it do so before there is a webapp. */
  void reportUnregistered() throws Exception {
    if (!isSure(scanned.calls(MANAGER, "getConnection"))
        && !isSure(scanned.calls(MANAGER, "getDriver"))) {
      return;
    }
    for (String driver : new TreeSet<>(entries.providers("java.sql.Driver"))) {
      ClassFile file = entries.file(driver);
      if (file == null || scanned.names(driver) != null || isMentioned(driver)) {
        continue;
      }
      String url = urlInOwnCode(driver);
      Effect ifUsed =
          isSure(scanned.calls("java.lang.Class", "forName")) ? Effect.LOSS : Effect.FAILURE;
      report(
          url == null ? Effect.HAZARD : ifUsed,
          driver,
          "DriverManager will not find the driver in " + WebDescriptor.jarName(file.source),
          String.format(
              "Tomcat has it look for drivers before any webapp starts, so it throws \"No suitable"
                  + " driver\"%s.",
              url == null ? "" : " for " + url),
          String.format(
              "Call Class.forName(\"%s\") first, or move %s to Tomcat's lib/.",
              driver, file.source));
    }
  }

  private void report(Effect effect, String driver, String cause, String why, String advice) {
    scanned.report("driver", effect, driver, cause, why + " " + advice).advise(advice);
  }

  private static boolean isSure(Reach reach) {
    return reach != null && reach.compareTo(Reach.SURE) >= 0;
  }

  private boolean isInCommon(String driver) {
    ClassLoader common = webapp.context.getClass().getClassLoader();
    return common.getResource(driver.replace('.', '/') + ".class") != null;
  }

  /** Whether anything suggests that it is loaded by name, or by another class of its jar. */
  private boolean isMentioned(String driver) throws IOException {
    String[] segments = driver.split("\\.");
    boolean isPooled = webapp.pools.stream().anyMatch(each -> driver.equals(each.get("driver")));
    if (isPooled || segments.length < 2 || isSure(scanned.names("java.sql.Driver"))) {
      return true;
    }
    String vendor = segments[0] + "." + segments[1];
    if (ownCodeHas(vendor) || ownCodeHas(vendor.replace('.', '/'))) {
      return true;
    }
    for (String path : paths) {
      if ((path.matches(SETTINGS) || path.contains(".jsp"))
          && Texts.has(webapp.read(path), vendor)) {
        return true;
      }
    }
    String source = entries.file(driver).source;
    for (Root root : entries.roots) {
      for (String path : root.isAt(source) ? new ArrayList<String>() : root.resources()) {
        if (path.matches(SETTINGS) && Texts.has(root.read(path), driver)) {
          return true;
        }
      }
    }
    return false;
  }

  /** The start of a URL for this driver, which by custom has a part of its package's name. */
  private String urlInOwnCode(String driver) {
    for (String segment : driver.toLowerCase(Locale.ROOT).split("\\.")) {
      if (ownCodeHas("jdbc:" + segment + ":")) {
        return "jdbc:" + segment + ":";
      }
    }
    return null;
  }

  private boolean ownCodeHas(String text) {
    return entries.files().stream()
        .anyMatch(file -> entries.isOwn(file) && Texts.has(Texts.classFile(entries, file), text));
  }
}

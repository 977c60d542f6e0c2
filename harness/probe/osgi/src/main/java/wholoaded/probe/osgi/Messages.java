package wholoaded.probe.osgi;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;

/** Has a framework's messages call each bundle NAME@VERSION, as reports do. */
final class Messages {
  /** Felix tells two versions of a bundle apart by nothing else. */
  private static final Pattern ID = Pattern.compile(" \\[(\\d{1,9})\\](\\(R [\\d.]+\\))?");

  private static final Pattern FELIX_RESOURCE = Pattern.compile(" (\\S+) \\[(\\1@[^\\]]+)\\]");
  private static final Pattern EQUINOX_RESOURCE =
      Pattern.compile(" \\[osgi\\.identity;[^\\]]*? version:Version=\"([^\"]+)\"[^\\]]*\\]");

  private Messages() {}

  static String withVersions(String message, BundleContext framework) {
    StringBuffer text = new StringBuffer();
    Matcher id = ID.matcher(message);
    while (id.find()) {
      Bundle bundle = framework.getBundle(Long.parseLong(id.group(1)));
      id.appendReplacement(text, bundle == null ? "" : "@" + bundle.getVersion());
    }
    String shorter = FELIX_RESOURCE.matcher(id.appendTail(text)).replaceAll(" $2");
    return EQUINOX_RESOURCE.matcher(shorter).replaceAll("@$1");
  }
}

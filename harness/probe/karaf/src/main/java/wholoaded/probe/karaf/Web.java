package wholoaded.probe.karaf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.URI;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.osgi.framework.Bundle;
import org.osgi.framework.ServiceReference;
import wholoaded.probe.files.Bytes;
import wholoaded.probe.inspect.BadRequest;

/** Sends requests to the HTTP service that a feature has brought, on a free loopback port. */
final class Web {
  /** Servlets are put in place on other threads, after their bundles have started. */
  private static final long SETTLING_MILLISECONDS = 10_000;

  private static final Pattern TRACE = Pattern.compile("(?s)<pre>(.*?)</pre>");

  private final int port;
  private long settled;

  /** The stack trace on the last error page, or the empty text. */
  String trace;

  /** Must be made before Karaf reads its configuration, which names the property. */
  Web() throws IOException {
    try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getByName("127.0.0.1"))) {
      port = free.getLocalPort();
    }
    System.setProperty("wholoaded.http.port", String.valueOf(port));
  }

  /** Null for a bundle that is no web application. */
  static String contextPath(Bundle bundle) {
    String path = bundle.getHeaders("").get("Web-ContextPath");
    return path == null ? null : ("/" + path.trim()).replaceAll("/+", "/").replaceFirst("/$", "");
  }

  static boolean hasServlets(Bundle bundle) {
    return hasAny(bundle.getRegisteredServices(), ".*\\.servlet\\.Servlet")
        || hasAny(bundle.getServicesInUse(), ".*\\.(HttpService|WebContainer)");
  }

  private static boolean hasAny(ServiceReference<?>[] services, String type) {
    return services != null
        && Arrays.stream(services)
            .flatMap(each -> Arrays.stream((String[]) each.getProperty("objectClass")))
            .anyMatch(name -> name.matches(type));
  }

  int get(String path) throws IOException, InterruptedException {
    settled = settled == 0 ? System.currentTimeMillis() + SETTLING_MILLISECONDS : settled;
    while (true) {
      boolean isLastTry = System.currentTimeMillis() > settled;
      try {
        int status = send(path);
        if (isLastTry || (status != 404 && status != 503)) {
          return status;
        }
      } catch (ConnectException e) {
        if (isLastTry) {
          throw new BadRequest(
              "--get needs an HTTP service, and none has started in this Karaf.",
              "Have a feature depend on http or war.");
        }
      }
      Thread.sleep(100);
    }
  }

  private int send(String path) throws IOException {
    URI address = URI.create("http://127.0.0.1:" + port + path);
    HttpURLConnection request = (HttpURLConnection) address.toURL().openConnection(Proxy.NO_PROXY);
    request.setInstanceFollowRedirects(false); // One may lead off this machine.
    request.setRequestProperty("Accept", "text/html, */*");
    int status = request.getResponseCode();
    try (InputStream page = status < 400 ? request.getInputStream() : request.getErrorStream()) {
      trace = page == null ? "" : traceIn(new String(Bytes.of(page), UTF_8));
    }
    return status;
  }

  /** The first block on the error page of Jetty has the exception with its causes. */
  private static String traceIn(String page) {
    Matcher block = TRACE.matcher(page);
    String text = block.find() ? block.group(1) : "";
    return text.replace("&lt;", "<")
        .replace("&gt;", ">")
        .replace("&apos;", "'")
        .replace("&quot;", "\"")
        .replace("&amp;", "&");
  }
}

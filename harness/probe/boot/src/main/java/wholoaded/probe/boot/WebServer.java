package wholoaded.probe.boot;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.util.Collection;
import java.util.Collections;
import java.util.function.Consumer;
import org.json.JSONException;
import org.json.JSONObject;
import wholoaded.probe.files.Bytes;
import wholoaded.probe.inspect.BadRequest;
import wholoaded.probe.inspect.Reflection;
import wholoaded.probe.inspect.Thrown;

/** The server of a started application. Its port and path are read from Spring's environment. */
final class WebServer {
  private final ClassLoader loader;
  private final Collection<?> contexts;

  WebServer(ClassLoader loader) {
    this.loader = loader;
    Object found = Thrown.attempt(this::runningContexts);
    contexts = found instanceof Collection ? (Collection<?>) found : Collections.emptySet();
  }

  /** Returns the status, and hands over the stack trace that an error page has. */
  int get(String path, Consumer<String> onTrace) throws ReflectiveOperationException {
    String port = property("local.server.port");
    if (port.isEmpty()) {
      throw new BadRequest("The application has started no web server.", "Leave out --get.");
    }
    String base = property("server.servlet.context-path") + property("spring.webflux.base-path");
    int status = send(port + base.replaceFirst("/$", "") + path, onTrace);
    String management = property("local.management.port");
    boolean mayBeActuator = status == HttpURLConnection.HTTP_NOT_FOUND && !management.isEmpty();
    return mayBeActuator ? send(management + path, onTrace) : status;
  }

  private static int send(String portAndPath, Consumer<String> onTrace) {
    try {
      HttpURLConnection connection =
          (HttpURLConnection)
              URI.create("http://127.0.0.1:" + portAndPath).toURL().openConnection(Proxy.NO_PROXY);
      connection.setInstanceFollowRedirects(false); // One may lead off this machine.
      connection.setRequestProperty("Accept", "*/*");
      int status = connection.getResponseCode();
      InputStream body = status < 400 ? connection.getInputStream() : connection.getErrorStream();
      byte[] content = body == null ? new byte[0] : Bytes.of(body);
      if (status >= 500) {
        onTrace.accept(traceIn(new String(content, UTF_8)));
      }
      return status;
    } catch (IOException e) {
      return HttpURLConnection.HTTP_INTERNAL_ERROR; // It broke the connection off.
    }
  }

  private static String traceIn(String page) {
    try {
      return new JSONObject(page).optString("trace");
    } catch (JSONException e) {
      return ""; // The application has an error page of its own.
    }
  }

  private Object runningContexts() throws ReflectiveOperationException {
    Class<?> spring = loader.loadClass("org.springframework.boot.SpringApplication");
    return Reflection.field(Reflection.field(spring, "shutdownHook", null), "contexts");
  }

  /** The empty text if no context has it. */
  private String property(String name) throws ReflectiveOperationException {
    for (Object context : contexts) {
      Object environment = Reflection.get(context, "getEnvironment");
      Object value =
          loader
              .loadClass("org.springframework.core.env.PropertyResolver")
              .getMethod("getProperty", String.class)
              .invoke(environment, name);
      if (value != null) {
        return value.toString();
      }
    }
    return "";
  }
}

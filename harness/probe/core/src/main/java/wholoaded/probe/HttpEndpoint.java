package wholoaded.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.util.function.UnaryOperator;
import wholoaded.probe.files.Bytes;

/** Serves the probe over HTTP, to whoever knows this run's secret, while the harness lives. */
final class HttpEndpoint {
  private HttpEndpoint() {}

  static void openIfAsked(UnaryOperator<String> probe) {
    String secret = System.getenv("WHOLOADED_SECRET");
    if (secret != null) {
      Thread thread = new Thread(() -> serve(probe, secret), "wholoaded-http");
      thread.setDaemon(true);
      thread.start();
    }
  }

  private static void serve(UnaryOperator<String> probe, String secret) {
    try {
      System.setProperty("sun.net.httpserver.nodelay", "true");
      String[] address = System.getenv("WHOLOADED_LISTEN").split(":");
      HttpServer server =
          HttpServer.create(new InetSocketAddress(address[0], Integer.parseInt(address[1])), 0);
      server.createContext("/", exchange -> answer(exchange, probe, secret));
      server.start();
      System.out.println("wholoaded-port " + server.getAddress().getPort());
      // The harness holds the other end of standard input, so it ends even after a kill -9.
      Bytes.of(System.in);
    } catch (IOException | RuntimeException | LinkageError e) {
      e.printStackTrace();
    }
    Runtime.getRuntime().halt(1);
  }

  private static void answer(HttpExchange exchange, UnaryOperator<String> probe, String secret)
      throws IOException {
    try {
      String given = exchange.getRequestHeaders().getFirst("Authorization");
      if (given == null || !MessageDigest.isEqual(given.getBytes(UTF_8), secret.getBytes(UTF_8))) {
        exchange.sendResponseHeaders(403, -1);
        return;
      }
      String request = new String(Bytes.of(exchange.getRequestBody()), UTF_8);
      byte[] reply = probe.apply(request).getBytes(UTF_8);
      exchange.sendResponseHeaders(200, reply.length);
      exchange.getResponseBody().write(reply);
    } finally {
      exchange.close();
    }
  }
}

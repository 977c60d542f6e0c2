package wholoaded.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.MessageDigest;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Serves the probe over HTTP, to whoever knows this run's secret, while the harness lives. The
 * JDK's own server would run the class path's providers of servers, selectors and loggers.
 */
final class HttpEndpoint {
  private static final int LONGEST_HEAD = 8192;
  private static final String END_OF_HEAD = "\r\n\r\n";

  private final UnaryOperator<String> probe;
  private final byte[] secret;

  private HttpEndpoint(UnaryOperator<String> probe, String secret) {
    this.probe = probe;
    this.secret = secret.getBytes(UTF_8);
  }

  static void openIfAsked(UnaryOperator<String> probe) {
    String secret = System.getenv("WHOLOADED_SECRET");
    if (secret != null) {
      inBackground(new HttpEndpoint(probe, secret)::serve);
    }
  }

  private void serve() {
    String[] address = System.getenv("WHOLOADED_LISTEN").split(":");
    int port = Integer.parseInt(address[1]);
    try (ServerSocket server = new ServerSocket(port, 0, InetAddress.getByName(address[0]))) {
      inBackground(() -> accept(server));
      System.out.println("wholoaded-port " + server.getLocalPort());
      // The harness holds the other end of standard input, so it ends even after a kill -9.
      if (System.in.read() >= 0) {
        System.exit(0); // It asks for an ordinary end, at which a user's agent writes its data.
      }
    } catch (IOException | RuntimeException | LinkageError e) {
      e.printStackTrace();
    }
    Runtime.getRuntime().halt(1);
  }

  private void accept(ServerSocket server) {
    try {
      while (true) {
        Socket client = server.accept();
        inBackground(() -> answerAll(client));
      }
    } catch (IOException e) {
      e.printStackTrace();
      Runtime.getRuntime().halt(1);
    }
  }

  private void answerAll(Socket client) {
    try (Socket open = client) {
      open.setTcpNoDelay(true);
      DataInputStream in = new DataInputStream(new BufferedInputStream(open.getInputStream()));
      for (String head = readHead(in); hasSecret(head); head = readHead(in)) {
        byte[] request = new byte[Integer.parseInt(header(head, "Content-Length"))];
        in.readFully(request);
        send(open.getOutputStream(), "200 OK", probe.apply(new String(request, UTF_8)));
      }
      send(open.getOutputStream(), "403 Forbidden\r\nConnection: close", "");
    } catch (IOException | NumberFormatException e) {
      return; // The client has gone, or is not the harness.
    }
  }

  private boolean hasSecret(String head) {
    return MessageDigest.isEqual(header(head, "Authorization").getBytes(UTF_8), secret);
  }

  private static String readHead(InputStream in) throws IOException {
    StringBuilder head = new StringBuilder();
    while (head.indexOf(END_OF_HEAD, head.length() - END_OF_HEAD.length()) < 0) {
      int next = in.read();
      if (next < 0 || head.length() > LONGEST_HEAD) {
        throw new EOFException();
      }
      head.append((char) next);
    }
    return head.toString();
  }

  private static String header(String head, String name) {
    Matcher found = Pattern.compile("(?im)^" + name + ":(.*)$").matcher(head);
    return found.find() ? found.group(1).trim() : "";
  }

  private static void send(OutputStream out, String status, String text) throws IOException {
    byte[] body = text.getBytes(UTF_8);
    String head = "HTTP/1.1 " + status + "\r\nContent-Length: " + body.length + END_OF_HEAD;
    out.write(head.getBytes(UTF_8));
    out.write(body);
  }

  private static void inBackground(Runnable work) {
    Thread thread = new Thread(work, "wholoaded-http");
    thread.setDaemon(true);
    thread.start();
  }
}

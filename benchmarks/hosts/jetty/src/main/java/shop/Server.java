package shop;

import java.net.InetSocketAddress;
import org.eclipse.jetty.ee10.webapp.WebAppContext;

/** Serves a WAR. Prints its port once it has started, and ends with its standard input. */
public class Server {
  public static void main(String[] arguments) throws Exception {
    var server = new org.eclipse.jetty.server.Server(new InetSocketAddress("127.0.0.1", 0));
    server.setHandler(new WebAppContext(arguments[0], "/"));
    server.start();
    System.out.println("port " + server.getURI().getPort());
    System.in.read();
    server.stop();
  }
}

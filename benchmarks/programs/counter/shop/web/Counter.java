package shop.web;

import java.io.IOException;
import java.util.Hashtable;
import java.util.Map;
import javax.servlet.Servlet;
import javax.servlet.ServletException;
import javax.servlet.http.HttpServlet;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;

/** Loads the class that a request names, so no scan of bytecode can tell whether that works. */
public class Counter extends HttpServlet implements BundleActivator {
  @Override
  public void start(BundleContext context) {
    Map<String, String> where = Map.of("osgi.http.whiteboard.servlet.pattern", "/counter");
    context.registerService(Servlet.class, this, new Hashtable<>(where));
  }

  @Override
  public void stop(BundleContext context) {}

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    try {
      response.getWriter().print(Class.forName(request.getParameter("item")));
    } catch (ClassNotFoundException e) {
      throw new ServletException(e);
    }
  }
}

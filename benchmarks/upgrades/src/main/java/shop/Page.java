package shop;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;

/** A servlet whose answer has been through the library. */
public abstract class Page extends HttpServlet {
  /** {@code stock} is the URL of a file in this WAR, for the libraries that fetch one. */
  abstract Object text(String stock) throws Exception;

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws ServletException {
    String stock = request.getRequestURL().toString().replace("/items", "/stock.txt");
    try {
      response.getWriter().print(text(stock));
    } catch (Exception failure) {
      throw new ServletException(failure);
    }
  }
}

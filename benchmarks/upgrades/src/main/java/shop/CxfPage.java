package shop;

import jakarta.servlet.annotation.WebServlet;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import org.apache.cxf.jaxrs.servlet.CXFNonSpringJaxrsServlet;

@WebServlet("/*")
public class CxfPage extends CXFNonSpringJaxrsServlet {
  @Path("items")
  public static class Items {
    @GET
    @Produces("text/plain")
    public String list() {
      return "teapot";
    }
  }

  public CxfPage() {
    super(new Items());
  }
}

package shop;

import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import org.glassfish.jersey.server.ResourceConfig;

@ApplicationPath("/")
public class JerseyPage extends ResourceConfig {
  @Path("items")
  public static class Items {
    @GET
    @Produces("text/plain")
    public String list() {
      return "teapot";
    }
  }

  public JerseyPage() {
    register(Items.class);
  }
}

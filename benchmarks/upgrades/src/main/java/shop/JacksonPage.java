package shop;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import jakarta.servlet.annotation.WebServlet;

@WebServlet("/items")
public class JacksonPage extends Page {
  public record Item(String name) {}

  @Override
  Object text(String stock) throws Exception {
    Item item = new YAMLMapper().readValue("name: teapot", Item.class);
    return new ObjectMapper().writeValueAsString(item);
  }
}

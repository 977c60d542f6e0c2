package shop;

import jakarta.servlet.annotation.WebServlet;
import java.io.StringReader;
import org.apache.commons.configuration2.PropertiesConfiguration;

@WebServlet("/items")
public class ConfigurationPage extends Page {
  @Override
  Object text(String stock) throws Exception {
    var settings = new PropertiesConfiguration();
    settings.read(new StringReader("drink = tea\nitem = ${drink}pot"));
    return settings.getString("item");
  }
}

package shop;

import com.google.gson.GsonBuilder;
import jakarta.servlet.annotation.WebServlet;

@WebServlet("/items")
public class GsonPage extends Page {
  static class Item {
    String name = "teapot";
  }

  @Override
  Object text(String stock) {
    var gson = new GsonBuilder().setPrettyPrinting().create();
    return gson.fromJson(gson.toJson(new Item()), Item.class).name;
  }
}

package shop;

import jakarta.servlet.annotation.WebServlet;
import okhttp3.OkHttpClient;
import okhttp3.Request;

@WebServlet("/items")
public class OkHttpPage extends Page {
  @Override
  Object text(String stock) throws Exception {
    var request = new Request.Builder().url(stock).build();
    try (var response = new OkHttpClient().newCall(request).execute()) {
      return response.body().string();
    }
  }
}

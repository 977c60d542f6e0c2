package shop;

import jakarta.servlet.annotation.WebServlet;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.impl.classic.BasicHttpClientResponseHandler;
import org.apache.hc.client5.http.impl.classic.HttpClients;

@WebServlet("/items")
public class HttpClientPage extends Page {
  @Override
  Object text(String stock) throws Exception {
    try (var client = HttpClients.createDefault()) {
      return client.execute(new HttpGet(stock), new BasicHttpClientResponseHandler());
    }
  }
}

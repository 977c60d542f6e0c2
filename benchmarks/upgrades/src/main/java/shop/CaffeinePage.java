package shop;

import com.github.benmanes.caffeine.cache.Caffeine;
import jakarta.servlet.annotation.WebServlet;
import java.time.Duration;

@WebServlet("/items")
public class CaffeinePage extends Page {
  @Override
  Object text(String stock) {
    var settings = Caffeine.newBuilder().maximumSize(10).expireAfterWrite(Duration.ofMinutes(1));
    return settings.build(key -> key + "pot").get("tea");
  }
}

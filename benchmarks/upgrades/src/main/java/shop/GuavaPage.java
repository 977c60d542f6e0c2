package shop;

import com.google.common.base.Joiner;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.ImmutableList;
import jakarta.servlet.annotation.WebServlet;

@WebServlet("/items")
public class GuavaPage extends Page {
  @Override
  Object text(String stock) throws Exception {
    var cache = CacheBuilder.newBuilder().maximumSize(10).<String, String>build();
    return cache.get("item", () -> Joiner.on("").join(ImmutableList.of("tea", "pot")));
  }
}

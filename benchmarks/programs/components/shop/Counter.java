package shop;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.Map;
import java.util.function.Supplier;

public class Counter {
  private Supplier<String> stock;

  void activate() throws Exception {
    System.out.println(new ObjectMapper().writeValueAsString(Map.of("selling", stock.get())));
  }
}

package shop;

import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;

@ApplicationScoped
public class Stock {
  public List<String> items() {
    return List.of("teapot");
  }
}

package shop;

import java.util.Map;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.web.servlet.support.SpringBootServletInitializer;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@SpringBootApplication
@RestController
public class BootPage extends SpringBootServletInitializer {
  @GetMapping("/items")
  public Map<String, String> list() {
    return Map.of("name", "teapot");
  }
}

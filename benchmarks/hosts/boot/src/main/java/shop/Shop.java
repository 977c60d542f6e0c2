package shop;

import java.util.List;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Prints its port once it has started, and ends with its standard input. */
@SpringBootApplication
@RestController
public class Shop {
  public static void main(String[] arguments) throws Exception {
    var context = SpringApplication.run(Shop.class, arguments);
    System.out.println("port " + context.getEnvironment().getProperty("local.server.port"));
    System.in.read();
    Runtime.getRuntime().halt(0);
  }

  @GetMapping("/items")
  public List<String> list() {
    return List.of("teapot");
  }
}

package shop;

import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;

@Controller
public class Counter {
  @GetMapping("/items")
  public String list(Model model) {
    model.addAttribute("item", "teapot");
    return "items.html";
  }
}

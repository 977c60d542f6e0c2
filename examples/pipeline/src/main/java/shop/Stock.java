package shop;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;

public class Stock {
  static String pens() throws IOException {
    return new YAMLMapper().readTree("pens: 12").get("pens").asText();
  }

  public static void main(String[] arguments) throws IOException {
    System.out.println(pens());
  }
}

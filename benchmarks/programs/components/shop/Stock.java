package shop;

import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;

public class Stock implements Supplier<String> {
  @Override
  public String get() {
    return StringUtils.toRootLowerCase("Teapot");
  }
}

package wholoaded.probe.boot;

import java.util.List;
import wholoaded.probe.inspect.Thrown;

/**
 * Spring Boot's conditions, as far as the classes at hand decide them. The source is the reference
 * documentation, "Condition Annotations", and the class OnWebApplicationCondition.
 */
final class Conditions {
  private static final String SERVLET =
      "org.springframework.web.context.support.GenericWebApplicationContext";
  private static final String REACTIVE = "org.springframework.web.reactive.DispatcherHandler";
  private static final String MVC = "org.springframework.web.servlet.DispatcherServlet";

  private final ClassLoader loader;

  Conditions(ClassLoader loader) {
    this.loader = loader;
  }

  boolean holdForClasses(Annotated element) {
    return element.values("ConditionalOnClass", "value", "name").stream().allMatch(this::loads)
        && element.values("ConditionalOnMissingClass", "value").stream().noneMatch(this::loads);
  }

  /** Whether all hold for an application that changes no default. Any unknown one does not. */
  boolean holdByDefault(Annotated element) {
    return holdForClasses(element)
        && element.annotations.keySet().stream().allMatch(name -> holdsByDefault(name, element));
  }

  private boolean holdsByDefault(String annotation, Annotated element) {
    switch (annotation) {
      case "ConditionalOnClass":
      case "ConditionalOnMissingClass":
      case "ConditionalOnMissingBean":
        return true;
      case "ConditionalOnProperty":
      case "ConditionalOnBooleanProperty":
        return element.values(annotation, "matchIfMissing").contains("true");
      case "ConditionalOnWebApplication":
        return isWebApplication(element.values(annotation, "type"));
      default:
        return !annotation.startsWith("Conditional") && !annotation.equals("Profile");
    }
  }

  private boolean isWebApplication(List<String> type) {
    boolean isReactive = loads(REACTIVE) && !loads(MVC);
    boolean isServlet = !isReactive && loads(SERVLET) && loadsServletApi();
    return isReactive && !type.contains("SERVLET") || isServlet && !type.contains("REACTIVE");
  }

  private boolean loadsServletApi() {
    return loads("jakarta.servlet.Servlet") || loads("javax.servlet.Servlet");
  }

  private boolean loads(String name) {
    return Thrown.attempt(() -> loader.loadClass(name)) instanceof Class;
  }
}

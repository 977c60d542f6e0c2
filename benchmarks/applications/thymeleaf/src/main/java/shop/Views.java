package shop;

import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.servlet.config.annotation.EnableWebMvc;
import org.thymeleaf.spring6.SpringTemplateEngine;
import org.thymeleaf.spring6.view.ThymeleafViewResolver;
import org.thymeleaf.templateresolver.ClassLoaderTemplateResolver;

@Configuration
@EnableWebMvc
public class Views {
  @Bean
  public ThymeleafViewResolver viewResolver() {
    var engine = new SpringTemplateEngine();
    engine.setTemplateResolver(new ClassLoaderTemplateResolver());
    var resolver = new ThymeleafViewResolver();
    resolver.setTemplateEngine(engine);
    return resolver;
  }
}

package shop;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import jakarta.servlet.annotation.WebServlet;
import org.slf4j.LoggerFactory;

@WebServlet("/items")
public class LogbackPage extends Page {
  @Override
  Object text(String stock) {
    var appender = new ListAppender<ILoggingEvent>();
    appender.start();
    var log = LoggerFactory.getLogger(LogbackPage.class);
    ((ch.qos.logback.classic.Logger) log).addAppender(appender);
    log.info("Sold a {}pot", "tea");
    return appender.list.get(0).getFormattedMessage();
  }
}

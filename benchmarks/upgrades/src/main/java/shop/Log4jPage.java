package shop;

import jakarta.servlet.annotation.WebServlet;
import java.io.StringWriter;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.appender.WriterAppender;

@WebServlet("/items")
public class Log4jPage extends Page {
  @Override
  Object text(String stock) {
    var written = new StringWriter();
    var appender = WriterAppender.createAppender(null, null, written, "page", false, false);
    appender.start();
    var log = (Logger) LogManager.getLogger(Log4jPage.class);
    log.addAppender(appender);
    log.error("Out of {}pots", "tea");
    return written;
  }
}

package wholoaded.probe.tomcat;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Filter;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.apache.catalina.Container;
import org.apache.catalina.Lifecycle;
import org.apache.catalina.LifecycleEvent;
import org.apache.catalina.LifecycleListener;
import org.apache.catalina.core.StandardContext;
import org.apache.catalina.startup.ContextConfig;
import wholoaded.probe.deploy.FailureLog;
import wholoaded.probe.inspect.Reflection;
import wholoaded.probe.inspect.Thrown;

/**
 * The errors that Tomcat logs for a webapp, which is all that it does with most. It is a filter,
 * since an application may take the handlers away.
 */
final class LoggedErrors implements LifecycleListener, Filter {
  private final List<LogRecord> records = new CopyOnWriteArrayList<>();

  /** A webapp gets its own logger just before it is configured. */
  @Override
  public void lifecycleEvent(LifecycleEvent event) {
    if (event.getType().equals(Lifecycle.CONFIGURE_START_EVENT)) {
      follow((Container) event.getLifecycle());
      followLog(Thrown.attempt(() -> Reflection.field(StandardContext.class, "log", null)));
      followLog(Thrown.attempt(() -> Reflection.field(ContextConfig.class, "log", null)));
    }
  }

  @Override
  public boolean isLoggable(LogRecord record) {
    if (record.getLevel().intValue() >= Level.SEVERE.intValue()) {
      records.add(record);
    }
    return true;
  }

  /** Forgets what has been logged, and follows the servlets too. */
  void beforeRequest(Container context) {
    records.clear();
    follow(context);
    for (Container servlet : context.findChildren()) {
      follow(servlet);
    }
  }

  /** The trace of the first error whose message has this text, or else the message, or null. */
  String first(String text) {
    String message = null;
    for (LogRecord each : records) {
      if (String.valueOf(each.getMessage()).contains(text)) {
        if (each.getThrown() != null) {
          return FailureLog.trace(each.getThrown());
        }
        message = message == null ? each.getMessage() : message;
      }
    }
    return message;
  }

  private void follow(Container container) {
    followLog(container.getLogger());
  }

  /** Under another logging library than Tomcat's own, there is nothing to follow. */
  private void followLog(Object log) {
    Object logger = Thrown.attempt(() -> Reflection.field(log, "logger"));
    if (logger instanceof Logger) {
      ((Logger) logger).setFilter(this);
    }
  }
}

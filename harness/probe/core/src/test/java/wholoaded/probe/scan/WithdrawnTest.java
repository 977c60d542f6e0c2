package wholoaded.probe.scan;

import static wholoaded.probe.scan.Scenario.running;
import static wholoaded.probe.scan.reach.Reach.SURE;

import org.junit.jupiter.api.Test;

/** Methods that the JDK still has, and that do nothing but throw. */
class WithdrawnTest {
  @Test
  void methodOfAConcreteClass() {
    running("Thread.currentThread().getPriority();")
        .rewrite("getPriority", "countStackFrames")
        .assertFails(UnsupportedOperationException.class)
        .is("withdrawn", "java.lang.Thread")
        .has("member", "countStackFrames(): int")
        .usedBy("app.Main.run", SURE);
  }

  @Test
  void subclassThatHasItsOwn() {
    running("new Own().countStackFrames();")
        .app("class Own extends Thread { public int countStackFrames() { return 0; } }")
        .assertWorks();
  }

  @Test
  void defaultThatImplementationsReplace() {
    running(
            """
            var session = (javax.net.ssl.SSLSession) java.lang.reflect.Proxy.newProxyInstance(
                null, new Class<?>[] {javax.net.ssl.SSLSession.class}, (proxy, method, all) -> null);
            session.getPeerCertificateChain();
            """)
        .assertWorks();
  }

  @Test
  void deprecatedMethodThatStillWorks() {
    running("new java.util.Date().getYear();").assertWorks();
  }
}

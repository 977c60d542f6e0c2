package wholoaded.recorder;

import java.security.AccessController;
import java.security.PrivilegedExceptionAction;

/** Work that a security manager would refuse to the host's code, which is on the same stack. */
abstract class Privileged implements PrivilegedExceptionAction<Void> {
  abstract void work() throws Exception;

  final void perform() throws Exception {
    if (System.getSecurityManager() == null) {
      work();
    } else {
      AccessController.doPrivileged(this);
    }
  }

  @Override
  public final Void run() throws Exception {
    work();
    return null;
  }
}

package wholoaded.recorder;

import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.net.URI;
import java.security.AllPermission;
import java.security.PermissionCollection;
import java.security.ProtectionDomain;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * The agent's entry, and the one class of it that the host can find. It is also the loader of all
 * the others.
 */
public final class Start extends ClassLoader {
  static {
    registerAsParallelCapable();
  }

  private final ZipFile jar;
  private final ProtectionDomain domain;

  private Start(ZipFile jar) {
    super(null);
    this.jar = jar;
    PermissionCollection all = new AllPermission().newPermissionCollection();
    all.add(new AllPermission());
    domain = new ProtectionDomain(null, all);
  }

  /** Records into a new file in the folder. An exception from here would end the JVM. */
  public static void premain(String folder, Instrumentation instrumentation) {
    try {
      URI jar = Start.class.getProtectionDomain().getCodeSource().getLocation().toURI();
      new Start(new ZipFile(new File(jar))).run("record", folder, instrumentation);
    } catch (Throwable thrown) {
      Throwable cause = thrown.getCause() == null ? thrown : thrown.getCause();
      System.err.println("wholoaded does not record this JVM: " + cause);
    }
  }

  /** Writes what is loaded now. The jar is in the folder, since this class may be of an old one. */
  public static void agentmain(String folder, Instrumentation instrumentation) throws Exception {
    try (ZipFile jar = new ZipFile(new File(folder, "recorder.jar"))) {
      new Start(jar).run("snapshot", folder, instrumentation);
    }
  }

  private void run(String method, String folder, Instrumentation instrumentation)
      throws ReflectiveOperationException {
    loadClass("wholoaded.recorder.Recorder")
        .getMethod(method, String.class, Instrumentation.class, ZipFile.class)
        .invoke(null, folder, instrumentation, jar);
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    ZipEntry entry = jar.getEntry("wholoaded/recorder/" + name + ".class.hidden");
    if (entry == null) {
      return getSystemClassLoader().getParent().loadClass(name);
    }
    byte[] bytes = new byte[(int) entry.getSize()];
    try (DataInputStream content = new DataInputStream(jar.getInputStream(entry))) {
      content.readFully(bytes);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
    return defineClass(name, bytes, 0, bytes.length, domain);
  }
}

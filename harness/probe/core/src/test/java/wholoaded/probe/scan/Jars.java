package wholoaded.probe.scan;

import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import jdk.security.jarsigner.JarSigner;

/** Only a jar can be sealed or signed. */
final class Jars {
  private static JarSigner signer;

  private Jars() {}

  static void pack(Path folder, Path jar) throws Exception {
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar));
        Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        out.putNextEntry(new ZipEntry(folder.relativize(file).toString().replace('\\', '/')));
        Files.copy(file, out);
      }
    }
  }

  static void packSigned(Path folder, Path jar) throws Exception {
    Path unsigned = jar.resolveSibling("unsigned.jar");
    pack(folder, unsigned);
    try (ZipFile in = new ZipFile(unsigned.toFile());
        OutputStream out = Files.newOutputStream(jar)) {
      signer(jar.resolveSibling("keys.p12")).sign(in, out);
    }
  }

  /** The JDK has no API that makes a certificate, so keytool does, once. */
  private static synchronized JarSigner signer(Path store) throws Exception {
    if (signer == null) {
      String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
      new ProcessBuilder(
              keytool,
              "-genkeypair",
              "-keyalg",
              "EC",
              "-alias",
              "test",
              "-dname",
              "CN=test",
              "-storepass",
              "unused",
              "-keystore",
              store.toString())
          .start()
          .waitFor();
      char[] password = "unused".toCharArray();
      KeyStore.Entry key =
          KeyStore.getInstance(store.toFile(), password)
              .getEntry("test", new KeyStore.PasswordProtection(password));
      signer = new JarSigner.Builder((KeyStore.PrivateKeyEntry) key).build();
    }
    return signer;
  }
}

package wholoaded.resolver;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/** What this JVM as a whole needs to know of proxies and certificates. */
final class Network {
  private Network() {}

  /** The certificates in that file are trusted too, unless the properties name a store. */
  static void configure(Properties properties, String certificates)
      throws IOException, GeneralSecurityException {
    boolean namesAStore = false;
    for (String key : properties.stringPropertyNames()) {
      if (key.matches("(javax?\\.net|https?|jdk\\.(tls|http))\\..*|socksProxy.*")) {
        System.setProperty(key, properties.getProperty(key));
        namesAStore |= key.matches("javax\\.net\\.ssl\\..*Store");
      }
    }
    if (!certificates.isEmpty() && !namesAStore) {
      trust(certificates);
    }
  }

  private static void trust(String file) throws IOException, GeneralSecurityException {
    TrustManagerFactory factory =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    factory.init((KeyStore) null);
    List<Certificate> all = new ArrayList<>();
    Collections.addAll(
        all, ((X509TrustManager) factory.getTrustManagers()[0]).getAcceptedIssuers());
    try (InputStream in = new FileInputStream(file)) {
      all.addAll(CertificateFactory.getInstance("X.509").generateCertificates(in));
    }
    KeyStore store = KeyStore.getInstance("JKS");
    store.load(null, null);
    for (Certificate each : all) {
      store.setCertificateEntry(String.valueOf(store.size()), each);
    }
    factory.init(store);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(null, factory.getTrustManagers(), null);
    SSLContext.setDefault(context);
  }
}

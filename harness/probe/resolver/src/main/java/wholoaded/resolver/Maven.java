package wholoaded.resolver;

import static org.eclipse.aether.ConfigurationProperties.CONNECT_TIMEOUT;
import static org.eclipse.aether.ConfigurationProperties.HTTP_CREDENTIAL_ENCODING;
import static org.eclipse.aether.ConfigurationProperties.HTTP_RETRY_HANDLER_INTERVAL;
import static org.eclipse.aether.ConfigurationProperties.HTTP_RETRY_HANDLER_INTERVAL_MAX;
import static org.eclipse.aether.ConfigurationProperties.HTTP_RETRY_HANDLER_SERVICE_UNAVAILABLE;
import static org.eclipse.aether.ConfigurationProperties.REQUEST_TIMEOUT;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.apache.maven.model.Repository;
import org.apache.maven.repository.internal.ArtifactDescriptorUtils;
import org.apache.maven.repository.internal.MavenRepositorySystemUtils;
import org.eclipse.aether.DefaultRepositoryCache;
import org.eclipse.aether.DefaultRepositorySystemSession;
import org.eclipse.aether.RepositoryCache;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.artifact.ArtifactTypeRegistry;
import org.eclipse.aether.repository.LocalRepository;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.spi.connector.checksum.ChecksumPolicyProvider;
import org.eclipse.aether.supplier.RepositorySystemSupplier;
import org.eclipse.aether.util.repository.SimpleResolutionErrorPolicy;
import org.json.JSONObject;

/** The resolver and its session for one request. It writes only below the request's `store`. */
final class Maven {
  private static final RepositoryCache SHARED = new DefaultRepositoryCache();

  final UserSettings settings;
  final LocalFiles local;
  final DefaultRepositorySystemSession session = MavenRepositorySystemUtils.newSession();
  final RepositorySystem system = Supplied.SYSTEM;

  Maven(UserSettings settings, JSONObject request, LocalFiles local, Transfers transfers) {
    this.settings = settings;
    this.local = local;
    int patience = (int) (request.optDouble("patience", 0) * 1000);
    ArtifactTypeRegistry types = session.getArtifactTypeRegistry();
    LocalRepository store = new LocalRepository(new File(request.getString("store")), "simple");
    local.store = store.getBasedir();
    session
        .setOffline(request.getBoolean("offline"))
        .setWorkspaceReader(local)
        .setRepositoryListener(transfers)
        .setTransferListener(patience > 0 ? Transfers.SPARING : null)
        .setCache(new Cache())
        .setArtifactTypeRegistry(id -> types.get(id.equals("bundle") ? "jar" : id))
        .setResolutionErrorPolicy(new SimpleResolutionErrorPolicy(false, false))
        .setConfigProperty("aether.checksums.algorithms", "SHA-1")
        .setConfigProperty("aether.dependencyCollector.impl", "bf")
        .setConfigProperty("aether.versionResolver.noCache", true)
        .setConfigProperty("aether.connector.http.useSystemProperties", true)
        .setConfigProperty(HTTP_CREDENTIAL_ENCODING, "UTF-8")
        .setConfigProperty(HTTP_RETRY_HANDLER_SERVICE_UNAVAILABLE, "429,500,502,503,504")
        .setConfigProperty(HTTP_RETRY_HANDLER_INTERVAL, 1000L)
        .setConfigProperty(HTTP_RETRY_HANDLER_INTERVAL_MAX, patience > 0 ? patience / 3L : 30_000L)
        .setConfigProperty(CONNECT_TIMEOUT, patience > 0 ? patience : 15_000)
        .setConfigProperty(REQUEST_TIMEOUT, patience > 0 ? patience : 60_000);
    settings.applyTo(session);
    session.setLocalRepositoryManager(system.newLocalRepositoryManager(session, store));
  }

  /** Behind their mirrors and proxies, and with their logins. */
  List<RemoteRepository> reached(Iterable<Repository> declared) {
    List<RemoteRepository> plain = new ArrayList<>();
    declared.forEach(each -> plain.add(ArtifactDescriptorUtils.toRemoteRepository(each)));
    return system.newResolutionRepositories(session, plain);
  }

  private static final class Supplied extends RepositorySystemSupplier {
    static final RepositorySystem SYSTEM = new Supplied().get();

    @Override
    protected ChecksumPolicyProvider getChecksumPolicyProvider() {
      return new Checksums();
    }
  }

  /** Connections and parsed POMs outlast a request. What it could not get does not. */
  private static final class Cache implements RepositoryCache {
    private final RepositoryCache own = new DefaultRepositoryCache();

    @Override
    public void put(RepositorySystemSession session, Object key, Object data) {
      holderOf(key).put(session, key, data);
    }

    @Override
    public Object get(RepositorySystemSession session, Object key) {
      return holderOf(key).get(session, key);
    }

    private RepositoryCache holderOf(Object key) {
      return key.toString().contains("DataPool") ? own : SHARED;
    }
  }
}

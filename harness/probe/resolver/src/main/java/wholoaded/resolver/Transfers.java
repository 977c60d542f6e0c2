package wholoaded.resolver;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.nio.file.FileSystemException;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;
import org.apache.http.ConnectionClosedException;
import org.apache.http.NoHttpResponseException;
import org.apache.http.TruncatedChunkException;
import org.apache.http.client.HttpResponseException;
import org.eclipse.aether.AbstractRepositoryListener;
import org.eclipse.aether.RepositoryEvent;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.transfer.AbstractTransferListener;
import org.eclipse.aether.transfer.ArtifactNotFoundException;
import org.eclipse.aether.transfer.ChecksumFailureException;
import org.eclipse.aether.transfer.MetadataNotFoundException;
import org.eclipse.aether.transfer.TransferCancelledException;
import org.eclipse.aether.transfer.TransferEvent;
import org.eclipse.aether.transfer.TransferListener;
import org.eclipse.aether.transport.http.RFC9457.HttpRFC9457Exception;
import org.json.JSONArray;
import org.json.JSONObject;

/** Keeps what went wrong with the downloads of one request. */
final class Transfers extends AbstractRepositoryListener {
  /** Leaves a repository alone for a while once it has not answered in time. */
  static final TransferListener SPARING = new Sparing();

  private final Queue<RepositoryEvent> failed = new ConcurrentLinkedQueue<>();

  @Override
  public void artifactDownloaded(RepositoryEvent event) {
    if (event.getException() != null) {
      failed.add(event);
    }
  }

  @Override
  public void metadataDownloaded(RepositoryEvent event) {
    artifactDownloaded(event);
  }

  JSONArray failures(UserSettings settings) {
    JSONArray failures = new JSONArray();
    for (RepositoryEvent each : failed) {
      RemoteRepository from = (RemoteRepository) each.getRepository();
      failures.put(
          new JSONObject()
              .put("repository", from.getId())
              .put("url", settings.scrubbed(from.getUrl()))
              .put("reason", settings.scrubbed(reason(each.getException()))));
    }
    return failures;
  }

  /** An HTTP status, a word that provision/maven/errors.py knows, or the first cause's message. */
  static String reason(Throwable thrown) {
    if (thrown instanceof ArtifactNotFoundException
        || thrown instanceof MetadataNotFoundException) {
      return "404";
    } else if (thrown instanceof HttpResponseException) {
      return String.valueOf(((HttpResponseException) thrown).getStatusCode());
    } else if (thrown instanceof HttpRFC9457Exception) {
      return String.valueOf(((HttpRFC9457Exception) thrown).getStatusCode());
    } else if (thrown instanceof SSLException) {
      return "untrusted";
    } else if (thrown instanceof InterruptedIOException
        || thrown instanceof TransferCancelledException) {
      return "silent";
    } else if (thrown instanceof SocketException
        || thrown instanceof UnknownHostException
        || thrown instanceof NoHttpResponseException) {
      return "unreachable";
    } else if (thrown instanceof ConnectionClosedException
        || thrown instanceof TruncatedChunkException) {
      return "cut";
    } else if (thrown.getCause() != null) {
      return reason(thrown.getCause());
    } else if (thrown instanceof ChecksumFailureException) {
      return "checksum";
    } else if (thrown instanceof FileSystemException
        || thrown instanceof FileNotFoundException
        || thrown.getClass() == IOException.class) {
      return "disk " + thrown.getMessage();
    }
    return String.valueOf(thrown.getMessage());
  }

  private static final class Sparing extends AbstractTransferListener {
    private final Map<String, Long> until = new ConcurrentHashMap<>();

    @Override
    public void transferInitiated(TransferEvent event) throws TransferCancelledException {
      if (System.currentTimeMillis() < until.getOrDefault(urlOf(event), 0L)) {
        throw new TransferCancelledException();
      }
    }

    @Override
    public void transferFailed(TransferEvent event) {
      long now = System.currentTimeMillis();
      if (reason(event.getException()).equals("silent")) {
        long later = now + TimeUnit.MINUTES.toMillis(5);
        until.merge(urlOf(event), later, (old, fresh) -> old > now ? old : fresh);
      }
    }

    private static String urlOf(TransferEvent event) {
      return event.getResource().getRepositoryUrl();
    }
  }
}

package wholoaded.downloader;

import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.maven.execution.MavenSession;
import org.eclipse.aether.DefaultRepositorySystemSession;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.metadata.DefaultMetadata;
import org.eclipse.aether.metadata.Metadata;
import org.eclipse.aether.repository.LocalRepository;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.repository.RepositoryPolicy;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.ArtifactResolutionException;
import org.eclipse.aether.resolution.MetadataRequest;
import org.eclipse.aether.resolution.MetadataResult;
import org.eclipse.aether.transfer.ArtifactNotFoundException;
import org.eclipse.aether.transfer.ArtifactTransferException;
import org.eclipse.aether.transfer.MetadataNotFoundException;

/**
 * One request to the repositories of Maven's settings. Each field of its result is {@code file
 * PATH} or {@code failed REASON REPOSITORY}.
 */
final class Download {
  /** As the transports of Maven 3 and 4 word it. */
  private static final Pattern STATUS =
      Pattern.compile("(?i)(?:status(?: code)?|return code is|failed for \\S+):? (\\d{3})\\b");

  private final RepositorySystem system;
  private final DefaultRepositorySystemSession session;
  private final List<RemoteRepository> repositories;

  /** The folder stands in for the local repository, so that the user's own is left as it is. */
  Download(RepositorySystem system, MavenSession maven, String folder) {
    this.system = system;
    repositories = maven.getCurrentProject().getRemoteProjectRepositories();
    session = new DefaultRepositorySystemSession(maven.getRepositorySession());
    session.setLocalRepositoryManager(
        system.newLocalRepositoryManager(session, new LocalRepository(new File(folder))));
    session.setOffline(false);
    session.setChecksumPolicy(RepositoryPolicy.CHECKSUM_POLICY_WARN); // The caller checks it.
  }

  /** From the first repository that has it. */
  List<String> file(
      String group, String name, String version, String extension, String classifier) {
    Artifact artifact = new DefaultArtifact(group, name, classifier, extension, version);
    try {
      ArtifactRequest request = new ArtifactRequest(artifact, repositories, null);
      return singletonList(
          "file " + system.resolveArtifact(session, request).getArtifact().getFile());
    } catch (ArtifactResolutionException e) {
      return e.getResult().getExceptions().stream()
          .map(each -> failure(repositoryOf(each), each))
          .collect(toList());
    }
  }

  /** The list of versions of each repository. */
  List<String> lists(String group, String name) {
    Metadata list = new DefaultMetadata(group, name, "maven-metadata.xml", Metadata.Nature.RELEASE);
    List<MetadataRequest> requests =
        repositories.stream().map(each -> new MetadataRequest(list, each, null)).collect(toList());
    List<String> fields = new ArrayList<>();
    for (MetadataResult each : system.resolveMetadata(session, requests)) {
      if (each.isResolved()) {
        fields.add("file " + each.getMetadata().getFile());
      } else if (each.getException() != null) {
        fields.add(failure(each.getRequest().getRepository(), each.getException()));
      }
    }
    return fields;
  }

  private static RemoteRepository repositoryOf(Exception e) {
    return e instanceof ArtifactTransferException
        ? ((ArtifactTransferException) e).getRepository()
        : null;
  }

  static String failure(RemoteRepository repository, Throwable thrown) {
    return "failed " + reason(thrown) + " " + (repository == null ? "Maven" : repository.getId());
  }

  /** An HTTP status, or the class of the first cause. Never a message, which may hold a secret. */
  private static String reason(Throwable thrown) {
    if (thrown instanceof ArtifactNotFoundException
        || thrown instanceof MetadataNotFoundException) {
      return "404";
    }
    Matcher status = STATUS.matcher(String.valueOf(thrown.getMessage()));
    if (status.find()) {
      return status.group(1);
    }
    Throwable cause = thrown.getCause();
    return cause == null ? thrown.getClass().getSimpleName() : reason(cause);
  }
}

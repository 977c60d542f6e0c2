package wholoaded.resolver;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.List;
import org.apache.maven.model.building.ModelBuildingException;
import org.eclipse.aether.RepositoryException;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.repository.RepositoryPolicy;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.VersionRangeRequest;
import org.eclipse.aether.util.version.GenericVersionScheme;
import org.eclipse.aether.version.Version;
import org.eclipse.aether.version.VersionConstraint;
import org.eclipse.aether.version.VersionScheme;
import org.json.JSONObject;

/** Single files and lists of versions, from the remote repositories alone. */
final class Releases {
  static final VersionScheme SCHEME = new GenericVersionScheme();

  private final Maven maven;
  private final List<RemoteRepository> repositories = new ArrayList<>();

  /** A mirror is asked for snapshots too, though the repository behind it may have none. */
  Releases(Maven maven) throws ModelBuildingException {
    this.maven = maven;
    for (RemoteRepository each : ProjectModels.repositories(maven)) {
      RemoteRepository.Builder builder = new RemoteRepository.Builder(each);
      if (!each.getMirroredRepositories().isEmpty()) {
        builder.setSnapshotPolicy(new RepositoryPolicy());
      }
      repositories.add(builder.build());
    }
    maven.session.setWorkspaceReader(null);
    maven.session.setConfigProperty("aether.artifactResolver.snapshotNormalization", false);
  }

  String file(JSONObject request) throws RepositoryException {
    ArtifactRequest asked = new ArtifactRequest(artifact(request), repositories, null);
    return maven.system.resolveArtifact(maven.session, asked).getArtifact().getFile().getPath();
  }

  /** The oldest first. */
  List<String> versions(JSONObject request) throws RepositoryException {
    Artifact all = artifact(request).setVersion("(,)");
    VersionRangeRequest asked = new VersionRangeRequest(all, repositories, null);
    return maven.system.resolveVersionRange(maven.session, asked).getVersions().stream()
        .map(Version::toString)
        .collect(toList());
  }

  /** Of the request's versions that are in its ranges. Empty if there is none. */
  static String newest(JSONObject request) throws RepositoryException {
    VersionConstraint ranges = SCHEME.parseVersionConstraint(request.getString("ranges"));
    Version newest = null;
    for (Object each : request.getJSONArray("versions")) {
      Version version = SCHEME.parseVersion((String) each);
      if (ranges.containsVersion(version) && (newest == null || version.compareTo(newest) > 0)) {
        newest = version;
      }
    }
    return newest == null ? "" : newest.toString();
  }

  private static Artifact artifact(JSONObject request) {
    JSONObject artifact = request.getJSONObject("artifact");
    return new DefaultArtifact(
        artifact.getString("group"),
        artifact.getString("name"),
        artifact.getString("classifier"),
        artifact.getString("extension"),
        request.optString("version"));
  }
}

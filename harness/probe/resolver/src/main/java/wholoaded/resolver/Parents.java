package wholoaded.resolver;

import java.io.File;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.Parent;
import org.apache.maven.model.Repository;
import org.apache.maven.model.building.FileModelSource;
import org.apache.maven.model.building.ModelSource2;
import org.apache.maven.model.resolution.ModelResolver;
import org.apache.maven.model.resolution.UnresolvableModelException;
import org.eclipse.aether.RepositoryException;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.VersionRangeRequest;
import org.eclipse.aether.version.Version;

/** Finds the parents and imports of a POM. Maven's own class for that is not public. */
final class Parents implements ModelResolver {
  private final Maven maven;
  private final List<Repository> defaults;
  private final Map<String, Repository> declared = new LinkedHashMap<>();
  private final Function<Artifact, ModelSource2> first;
  private final Function<Artifact, ModelSource2> last;

  /** The one function is asked before the repositories, the other after. Either may give null. */
  Parents(
      Maven maven,
      List<Repository> defaults,
      Function<Artifact, ModelSource2> first,
      Function<Artifact, ModelSource2> last) {
    this.maven = maven;
    this.defaults = defaults;
    this.first = first;
    this.last = last;
  }

  @Override
  public ModelSource2 resolveModel(String group, String name, String version)
      throws UnresolvableModelException {
    Artifact pom = new DefaultArtifact(group, name, "pom", version);
    ModelSource2 found = first.apply(pom);
    try {
      return found == null ? new FileModelSource(download(pom)) : found;
    } catch (RepositoryException e) {
      found = last.apply(pom);
      if (found == null) {
        throw new UnresolvableModelException(e.getMessage(), group, name, version, e);
      }
      return found;
    }
  }

  @Override
  public ModelSource2 resolveModel(Parent parent) throws UnresolvableModelException {
    return resolveModel(parent.getGroupId(), parent.getArtifactId(), parent.getVersion());
  }

  @Override
  public ModelSource2 resolveModel(Dependency bom) throws UnresolvableModelException {
    return resolveModel(bom.getGroupId(), bom.getArtifactId(), bom.getVersion());
  }

  @Override
  public void addRepository(Repository repository) {
    addRepository(repository, false);
  }

  @Override
  public void addRepository(Repository repository, boolean replace) {
    boolean isNew = !declared.containsKey(repository.getId());
    if ((isNew || replace) && !maven.session.isIgnoreArtifactDescriptorRepositories()) {
      declared.put(repository.getId(), repository);
    }
  }

  @Override
  public ModelResolver newCopy() {
    Parents copy = new Parents(maven, defaults, first, last);
    copy.declared.putAll(declared);
    return copy;
  }

  private File download(Artifact pom) throws RepositoryException {
    Map<String, Repository> all = new LinkedHashMap<>(declared);
    defaults.forEach(each -> all.putIfAbsent(each.getId(), each));
    List<RemoteRepository> from = maven.reached(all.values());
    VersionRangeRequest range = new VersionRangeRequest(pom, from, null);
    Version newest = maven.system.resolveVersionRange(maven.session, range).getHighestVersion();
    if (newest == null) {
      throw new RepositoryException("No release matches " + pom);
    }
    ArtifactRequest request = new ArtifactRequest(pom.setVersion(newest.toString()), from, null);
    return maven.system.resolveArtifact(maven.session, request).getArtifact().getFile();
  }
}

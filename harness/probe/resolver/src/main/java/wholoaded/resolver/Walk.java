package wholoaded.resolver;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.Model;
import org.apache.maven.repository.internal.ArtifactDescriptorReaderDelegate;
import org.eclipse.aether.AbstractRepositoryListener;
import org.eclipse.aether.RepositoryEvent;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.collection.DependencyCollectionException;
import org.eclipse.aether.graph.DependencyNode;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.resolution.ArtifactDescriptorRequest;
import org.eclipse.aether.resolution.ArtifactDescriptorResult;
import org.eclipse.aether.util.graph.version.HighestVersionFilter;
import org.eclipse.aether.util.listener.ChainedRepositoryListener;
import org.json.JSONObject;

/** What Maven would bring along with a library, as far as the POMs can be had. */
final class Walk extends AbstractRepositoryListener {
  private final Maven maven;
  private final List<RemoteRepository> repositories;
  private volatile boolean isWhole = true;

  Walk(Maven maven, List<RemoteRepository> repositories) {
    this.maven = maven;
    this.repositories = repositories;
    maven.session.setVersionFilter(new HighestVersionFilter()); // Or each release's POM is read.
    maven.session.setRepositoryListener(
        new ChainedRepositoryListener(maven.session.getRepositoryListener(), this));
  }

  /**
   * Adds the transitive dependencies to the answer. In `direct`, which describes the model's own,
   * it puts each required one where its range or its relocation leads.
   */
  void complete(Model model, List<JSONObject> direct, JSONObject answer) {
    Model required = new Model();
    Map<String, JSONObject> byName = new HashMap<>();
    for (int n = 0; n < direct.size(); n++) {
      JSONObject each = direct.get(n);
      Dependency dependency = model.getDependencies().get(n);
      if (isRequired(each.getString("scope"), each.getBoolean("optional"))) {
        if (dependency.getVersion() == null
            || (dependency.getManagementKey() + dependency.getVersion()).contains("${")) {
          isWhole = false;
        } else {
          required.addDependency(dependency);
          byName.put(dependency.getGroupId() + ":" + dependency.getArtifactId(), each);
        }
      }
    }
    Deque<DependencyNode> below = new ArrayDeque<>();
    for (DependencyNode node : collect(required)) {
      Artifact asked =
          node.getRelocations().isEmpty() ? node.getArtifact() : node.getRelocations().get(0);
      JSONObject resolved = LibraryPom.coordinates(node.getArtifact());
      JSONObject listed = byName.get(asked.getGroupId() + ":" + asked.getArtifactId());
      resolved.keySet().forEach(key -> listed.put(key, resolved.get(key)));
      below.addAll(node.getChildren());
    }
    for (DependencyNode node = below.poll(); node != null; node = below.poll()) {
      String scope = node.getDependency().getScope();
      if (isRequired(scope, false) && node.getArtifact().getClassifier().isEmpty()) {
        answer.append(
            "transitive",
            LibraryPom.coordinates(node.getArtifact())
                .put("scope", scope)
                .put("type", node.getArtifact().getExtension())
                .put("at_least", LibraryPom.lowest(node.getVersionConstraint())));
      }
      below.addAll(node.getChildren());
    }
    answer.put("is_walk_whole", isWhole);
  }

  @Override
  public void artifactDescriptorInvalid(RepositoryEvent event) {
    isWhole = false;
  }

  @Override
  public void artifactDescriptorMissing(RepositoryEvent event) {
    isWhole = false;
  }

  private List<DependencyNode> collect(Model model) {
    ArtifactDescriptorResult read = new ArtifactDescriptorResult(new ArtifactDescriptorRequest());
    new ArtifactDescriptorReaderDelegate().populateResult(maven.session, read, model);
    CollectRequest request = new CollectRequest(read.getDependencies(), null, repositories);
    try {
      return maven.system.collectDependencies(maven.session, request).getRoot().getChildren();
    } catch (DependencyCollectionException e) {
      isWhole = false;
      DependencyNode root = e.getResult().getRoot();
      return root == null ? new ArrayList<>() : root.getChildren();
    }
  }

  private static boolean isRequired(String scope, boolean isOptional) {
    return scope.matches("compile|runtime") && !isOptional;
  }
}

package wholoaded.resolver;

import static wholoaded.resolver.LibraryPom.coordinates;

import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.InputLocation;
import org.apache.maven.model.Model;
import org.apache.maven.model.building.ModelBuildingException;
import org.apache.maven.repository.internal.ArtifactDescriptorReaderDelegate;
import org.eclipse.aether.DefaultRepositoryCache;
import org.eclipse.aether.RepositoryException;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.ArtifactProperties;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.DependencyNode;
import org.eclipse.aether.resolution.ArtifactDescriptorRequest;
import org.eclipse.aether.resolution.ArtifactDescriptorResult;
import org.eclipse.aether.resolution.DependencyRequest;
import org.json.JSONArray;
import org.json.JSONObject;

/** What Maven makes of one module of a project: its model, and its class path at run time. */
final class ClassPath {
  private final Maven maven;
  private final PomFile pom;
  private final Reactor reactor;
  private final boolean needsEntries;
  private final Map<String, Dependency> declared = new HashMap<>();
  private final Map<String, Dependency> managed = new HashMap<>();
  private final JSONArray entries = new JSONArray();

  ClassPath(Maven maven, JSONObject request) throws ModelBuildingException {
    this.maven = maven;
    maven.session.setCache(new DefaultRepositoryCache()); // The next request may have other texts.
    maven.session.setSystemProperties(maven.settings.systemProperties);
    maven.session.setUserProperties(maven.settings.userProperties);
    needsEntries = request.getString("ask").equals("resolve");
    pom = new PomFile(new File(request.getString("pom")), request.getJSONObject("texts"));
    reactor = new Reactor(maven, pom, request.getJSONObject("built"));
    maven.session.setWorkspaceReader(reactor);
  }

  JSONObject resolve() throws ModelBuildingException, RepositoryException {
    Model model = reactor.effective(pom);
    JSONObject answer =
        new JSONObject()
            .put(
                "coordinates",
                coordinates(model.getGroupId(), model.getArtifactId(), model.getVersion()))
            .put("packaging", model.getPackaging())
            .put("properties", new JSONObject(model.getProperties()))
            .put("declared", describe(model.getDependencies(), declared));
    if (model.getDependencyManagement() != null) {
      answer.put("managed", describe(model.getDependencyManagement().getDependencies(), managed));
    }
    for (String each : model.getModules()) {
      PomFile module = pom.getRelatedSource(each);
      if (module == null) {
        throw new RepositoryException("Child module " + each + " of " + pom + " does not exist");
      }
      answer.append("modules", module.getLocation());
    }
    JSONObject places = new JSONObject();
    InputLocation listed = model.getLocation("properties");
    for (String name : model.getProperties().stringPropertyNames()) {
      places.put(name, place(listed == null ? null : listed.getLocation(name)));
    }
    if (needsEntries) {
      addBelow(graph(model), new ArrayList<>());
    }
    return answer.put("properties_at", places).put("entries", entries);
  }

  /** Dependencies of every scope take part in conflicts, but only those of run time are fetched. */
  private DependencyNode graph(Model model) throws RepositoryException {
    ArtifactDescriptorResult read = new ArtifactDescriptorResult(new ArtifactDescriptorRequest());
    new ArtifactDescriptorReaderDelegate().populateResult(maven.session, read, model);
    CollectRequest collect =
        new CollectRequest(
            read.getDependencies(),
            read.getManagedDependencies(),
            maven.reached(model.getRepositories()));
    collect.setRootArtifact(
        new DefaultArtifact(model.getGroupId(), model.getArtifactId(), "pom", model.getVersion()));
    DependencyRequest request = new DependencyRequest(collect, (node, above) -> isOnIt(node));
    return maven.system.resolveDependencies(maven.session, request).getRoot();
  }

  private static boolean isOnIt(DependencyNode node) {
    return node.getDependency() != null
        && node.getDependency().getScope().matches("compile|runtime")
        && Boolean.parseBoolean(
            node.getArtifact().getProperty(ArtifactProperties.CONSTITUTES_BUILD_PATH, ""));
  }

  private void addBelow(DependencyNode above, List<JSONObject> chain) {
    for (DependencyNode node : above.getChildren()) {
      Artifact artifact = node.getArtifact();
      if (isOnIt(node)) {
        Artifact asked = node.getRelocations().isEmpty() ? artifact : node.getRelocations().get(0);
        String key = key(asked.getGroupId(), asked.getArtifactId(), asked.getClassifier());
        Dependency setter = (chain.isEmpty() ? declared : managed).get(key);
        PomFile module = reactor.pomOf(artifact);
        entries.put(
            new JSONObject()
                .put("coordinates", coordinates(artifact))
                .put("classifier", artifact.getClassifier())
                .put("file", artifact.getFile().getPath())
                .put("scope", node.getDependency().getScope())
                .put("optional", node.getDependency().isOptional())
                .put("chain", chain)
                .put("version_at", setter == null ? null : place(setter.getLocation("version")))
                .put("module", module == null ? null : module.getLocation()));
      }
      List<JSONObject> longer = new ArrayList<>(chain);
      longer.add(coordinates(artifact));
      addBelow(node, longer);
    }
  }

  private JSONArray describe(List<Dependency> dependencies, Map<String, Dependency> byKey) {
    JSONArray described = new JSONArray();
    for (Dependency each : dependencies) {
      String classifier = each.getClassifier() == null ? "" : each.getClassifier();
      byKey.putIfAbsent(key(each.getGroupId(), each.getArtifactId(), classifier), each);
      described.put(
          new JSONObject()
              .put("dependency", LibraryPom.describe(each))
              .put("classifier", classifier)
              .put("at", place(each.getLocation("artifactId")))
              .put("version_at", place(each.getLocation("version"))));
    }
    return described;
  }

  private JSONObject place(InputLocation location) {
    if (location == null || location.getSource() == null) {
      return null;
    }
    String file = location.getSource().getLocation();
    String[] id = String.valueOf(location.getSource().getModelId()).split(":");
    if (file == null || id.length != 3) {
      return null;
    }
    return new JSONObject()
        .put("pom", coordinates(id[0], id[1], id[2]))
        .put("file", file)
        .put("line", location.getLineNumber())
        .put("is_own", !maven.local.sought.contains(file));
  }

  private static String key(String group, String name, String classifier) {
    return group + ":" + name + ":" + classifier;
  }
}

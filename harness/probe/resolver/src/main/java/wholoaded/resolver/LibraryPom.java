package wholoaded.resolver;

import static java.util.Collections.singletonMap;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.DistributionManagement;
import org.apache.maven.model.Exclusion;
import org.apache.maven.model.Model;
import org.apache.maven.model.Repository;
import org.apache.maven.model.building.DefaultModelBuildingRequest;
import org.apache.maven.model.building.ModelBuildingException;
import org.apache.maven.model.building.ModelBuildingRequest;
import org.apache.maven.model.building.ModelSource2;
import org.apache.maven.model.resolution.UnresolvableModelException;
import org.eclipse.aether.RepositoryException;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.resolution.ArtifactDescriptorRequest;
import org.eclipse.aether.version.InvalidVersionSpecificationException;
import org.eclipse.aether.version.VersionConstraint;
import org.eclipse.aether.version.VersionRange;
import org.json.JSONArray;
import org.json.JSONObject;

/**
 * The effective POM of a library, by its coordinates or its text. An empty POM stands in for a
 * parent or an import that cannot be had. Repositories that such POMs name are never asked.
 */
final class LibraryPom {
  private static final Map<String, Object> PARSED = new ConcurrentHashMap<>();

  private final Maven maven;
  private final JSONObject request;
  private final List<Repository> repositories;
  private final JSONArray lacking = new JSONArray();

  LibraryPom(Maven maven, JSONObject request) throws ModelBuildingException {
    this.maven = maven;
    this.request = request;
    repositories = ProjectModels.declared(maven);
    maven.local.isPrivate = each -> matches(each, "private");
    maven.session.setIgnoreArtifactDescriptorRepositories(true);
    // Profiles are chosen for one JDK, so that an answer does not depend on the JVM that gave it.
    maven.session.setSystemProperties(singletonMap("java.version", "17"));
  }

  JSONObject read() throws ModelBuildingException, RepositoryException, UnresolvableModelException {
    JSONObject answer = new JSONObject();
    JSONObject named = request.optJSONObject("library");
    Model model;
    if (named == null) {
      model = build(new Text(request.getString("text")));
    } else {
      Artifact library =
          new DefaultArtifact(
              named.getString("group"), named.getString("name"), "pom", named.getString("version"));
      model = published(library);
      DistributionManagement distribution = model.getDistributionManagement();
      if (distribution != null && distribution.getRelocation() != null) {
        ArtifactDescriptorRequest asked =
            new ArtifactDescriptorRequest(library, maven.reached(repositories), null);
        Artifact moved = maven.system.readArtifactDescriptor(maven.session, asked).getArtifact();
        answer.put("moved_to", coordinates(moved));
        model = published(moved);
      }
    }
    model.getDependencies().removeIf(LibraryPom::hasClassifier);
    List<JSONObject> direct = new ArrayList<>();
    model.getDependencies().forEach(each -> direct.add(describe(each)));
    if (model.getDependencyManagement() != null) {
      model.getDependencyManagement().getDependencies().stream()
          .filter(each -> !hasClassifier(each))
          .forEach(each -> answer.append("managed", describe(each)));
    }
    if (request.getBoolean("walk")) {
      new Walk(maven, maven.reached(repositories)).complete(model, direct, answer);
    }
    return answer.put("dependencies", direct).put("lacks", lacking);
  }

  private Model published(Artifact pom) throws ModelBuildingException, UnresolvableModelException {
    Parents finder = new Parents(maven, repositories, each -> null, each -> null);
    return build(finder.resolveModel(pom.getGroupId(), pom.getArtifactId(), pom.getVersion()));
  }

  private Model build(ModelSource2 pom) throws ModelBuildingException {
    Properties properties = new Properties();
    properties.putAll(maven.session.getSystemProperties());
    ModelBuildingRequest building =
        new DefaultModelBuildingRequest()
            .setModelSource(pom)
            .setModelResolver(new Parents(maven, repositories, this::unasked, this::standIn))
            .setModelCache(
                Builders.cache(PARSED, () -> lacking.isEmpty() && !maven.local.mayChange))
            .setSystemProperties(properties)
            .setValidationLevel(ModelBuildingRequest.VALIDATION_LEVEL_MINIMAL);
    return Builders.LENIENT.build(building).getEffectiveModel();
  }

  private ModelSource2 unasked(Artifact pom) {
    boolean isOpen = pom.toString().contains("${") || matches(pom, "private_parents");
    return isOpen || matches(pom, "private") ? standIn(pom) : null;
  }

  private ModelSource2 standIn(Artifact pom) {
    lacking.put(coordinates(pom));
    return Text.EMPTY;
  }

  private boolean matches(Artifact artifact, String pattern) {
    return (artifact.getGroupId() + ":" + artifact.getArtifactId())
        .matches(request.getString(pattern));
  }

  private static boolean hasClassifier(Dependency dependency) {
    return !or(dependency.getClassifier(), "").isEmpty();
  }

  static JSONObject describe(Dependency dependency) {
    JSONObject described =
        coordinates(dependency.getGroupId(), dependency.getArtifactId(), dependency.getVersion())
            .put("scope", or(dependency.getScope(), "compile"))
            .put("optional", !or(dependency.getOptional(), "false").equals("false"))
            .put("type", dependency.getType());
    for (Exclusion each : dependency.getExclusions()) {
      described.append("exclusions", each.getGroupId() + ":" + each.getArtifactId());
    }
    try {
      String lowest =
          lowest(Releases.SCHEME.parseVersionConstraint(described.getString("version")));
      return lowest == null ? described : described.put("version", lowest).put("at_least", lowest);
    } catch (InvalidVersionSpecificationException e) {
      return described.put("version", "");
    }
  }

  /** Null if it is no range, and empty if the range includes no lower bound. */
  static String lowest(VersionConstraint constraint) {
    if (constraint == null || constraint.getRange() == null) {
      return null;
    }
    VersionRange.Bound bound = constraint.getRange().getLowerBound();
    return bound != null && bound.isInclusive() ? bound.getVersion().toString() : "";
  }

  static JSONObject coordinates(Artifact artifact) {
    return coordinates(artifact.getGroupId(), artifact.getArtifactId(), artifact.getBaseVersion());
  }

  static JSONObject coordinates(String group, String name, String version) {
    return new JSONObject()
        .put("group", known(group))
        .put("name", known(name))
        .put("version", known(version));
  }

  private static String known(String part) {
    return part == null || part.contains("${") ? "" : part;
  }

  private static String or(String value, String otherwise) {
    return value == null || value.isEmpty() ? otherwise : value;
  }
}

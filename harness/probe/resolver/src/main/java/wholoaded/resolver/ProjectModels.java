package wholoaded.resolver;

import static java.util.stream.Collectors.toList;

import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.maven.model.Model;
import org.apache.maven.model.Profile;
import org.apache.maven.model.Repository;
import org.apache.maven.model.building.DefaultModelBuildingRequest;
import org.apache.maven.model.building.ModelBuildingException;
import org.apache.maven.model.building.ModelBuildingRequest;
import org.apache.maven.model.building.ModelSource2;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.repository.RemoteRepository;
import org.json.JSONObject;

/** Builds the models of the user's project, with their properties and profiles. */
final class ProjectModels {
  private static final Map<UserSettings, List<Repository>> DECLARED = new ConcurrentHashMap<>();

  private final Maven maven;
  private final Function<Artifact, ModelSource2> modules;
  private final Map<String, Object> parsed = new ConcurrentHashMap<>();
  private final List<Repository> defaults = new ArrayList<>();

  /** The function gives the project's own POM for a parent or an import, or null. */
  ProjectModels(Maven maven, Function<Artifact, ModelSource2> modules)
      throws ModelBuildingException {
    this.maven = maven;
    this.modules = modules;
    defaults.addAll(outline(Text.EMPTY, each -> null).getRepositories());
  }

  /** Those of the settings' profiles, of the project if there is one, and of the super POM. */
  static List<RemoteRepository> repositories(Maven maven) throws ModelBuildingException {
    return maven.reached(declared(maven));
  }

  static List<Repository> declared(Maven maven) throws ModelBuildingException {
    if (DECLARED.containsKey(maven.settings)) {
      return DECLARED.get(maven.settings);
    }
    ProjectModels models = new ProjectModels(maven, each -> null);
    File pom = new File(maven.settings.setup.getString("folder"), "pom.xml");
    List<Repository> found = models.defaults;
    Map<Artifact, ModelSource2> lacking = new HashMap<>();
    try {
      if (pom.isFile()) {
        PomFile source = new PomFile(pom, new JSONObject());
        found =
            models
                .outline(source, each -> lacking.computeIfAbsent(each, absent -> Text.EMPTY))
                .getRepositories();
      }
    } catch (ModelBuildingException e) {
      // A broken pom.xml in the working folder must not keep other files from being examined.
    }
    if (lacking.isEmpty() || !maven.session.isOffline()) {
      DECLARED.put(maven.settings, found);
    }
    return found;
  }

  /** With what it inherits, but without its imports. The function stands in for a lost parent. */
  Model outline(ModelSource2 pom, Function<Artifact, ModelSource2> lost)
      throws ModelBuildingException {
    ModelBuildingRequest request = request(pom, lost).setTwoPhaseBuilding(true).setModelCache(null);
    return Builders.LENIENT.build(request).getEffectiveModel();
  }

  ModelBuildingRequest request(ModelSource2 pom, Function<Artifact, ModelSource2> lost) {
    UserSettings settings = maven.settings;
    List<String> active = new ArrayList<>(settings.merged.getActiveProfiles());
    List<String> inactive = new ArrayList<>();
    for (Object each : settings.setup.getJSONArray("profiles")) {
      String id = (String) each;
      (id.matches("[!-].*") ? inactive : active).add(id.replaceFirst("^[!+-]?\\??", ""));
    }
    List<Profile> profiles =
        settings.merged.getProfiles().stream().map(SettingsProfiles::convert).collect(toList());
    return new DefaultModelBuildingRequest()
        .setModelSource(pom)
        .setPomFile(pom instanceof PomFile ? ((PomFile) pom).getFile() : null)
        .setModelResolver(new Parents(maven, defaults, modules, lost))
        .setModelCache(Builders.cache(parsed, () -> true))
        .setProfiles(profiles)
        .setActiveProfileIds(active)
        .setInactiveProfileIds(inactive)
        .setSystemProperties(settings.systemProperties)
        .setUserProperties(settings.userProperties)
        .setLocationTracking(true)
        .setValidationLevel(ModelBuildingRequest.VALIDATION_LEVEL_MINIMAL);
  }
}

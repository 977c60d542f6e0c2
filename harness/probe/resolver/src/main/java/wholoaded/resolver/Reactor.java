package wholoaded.resolver;

import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.Model;
import org.apache.maven.model.building.ModelBuildingException;
import org.apache.maven.repository.internal.MavenWorkspaceReader;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.repository.WorkspaceRepository;
import org.json.JSONObject;

/** The modules that Maven would build together with one. They come before the local repository. */
final class Reactor implements MavenWorkspaceReader {
  private final LocalFiles local;
  private final JSONObject built;
  private final ProjectModels models;

  /** Both by GROUP:NAME. */
  private final Map<String, PomFile> poms = new HashMap<>();

  private final Map<String, String> versions = new HashMap<>();

  /** It is that of the outermost POM whose modules lead to this one. */
  Reactor(Maven maven, PomFile pom, JSONObject built) throws ModelBuildingException {
    this.local = maven.local;
    this.built = built;
    models = new ProjectModels(maven, this::pomOf);
    for (PomFile root : possibleRoots(pom)) {
      Set<File> seen = new HashSet<>();
      add(root, seen);
      if (seen.contains(pom.getFile())) {
        return;
      }
      poms.clear();
      versions.clear();
    }
  }

  /** As in Maven 4, a dependency on another module needs no version. */
  Model effective(PomFile pom) throws ModelBuildingException {
    Model model = Builders.LENIENT.build(models.request(pom, each -> null)).getEffectiveModel();
    for (Dependency each : model.getDependencies()) {
      if (each.getVersion() == null) {
        each.setVersion(versions.get(each.getGroupId() + ":" + each.getArtifactId()));
      }
      if (each.getVersion() == null || each.getVersion().contains("${")) {
        Builders.STRICT.build(models.request(pom, lost -> null)); // It says what is wrong.
      }
    }
    return model;
  }

  /** Null unless it is a module in that very version. */
  PomFile pomOf(Artifact artifact) {
    String key = key(artifact);
    return artifact.getBaseVersion().equals(versions.get(key)) ? poms.get(key) : null;
  }

  @Override
  public WorkspaceRepository getRepository() {
    return local.getRepository();
  }

  @Override
  public File findArtifact(Artifact artifact) {
    PomFile pom = pomOf(artifact);
    if (pom != null && artifact.getExtension().equals("pom")) {
      return pom.getFile();
    }
    boolean isMain = pom != null && artifact.getClassifier().isEmpty();
    String jar = isMain ? built.optString(pom.getLocation(), null) : null;
    return jar == null ? local.findArtifact(artifact) : new File(jar);
  }

  @Override
  public List<String> findVersions(Artifact artifact) {
    List<String> found = local.findVersions(artifact);
    if (versions.containsKey(key(artifact))) {
      found.add(versions.get(key(artifact)));
    }
    return found;
  }

  @Override
  public Model findModel(Artifact artifact) {
    PomFile pom = pomOf(artifact);
    try {
      return pom == null ? null : effective(pom);
    } catch (ModelBuildingException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  /** Those in the folders above, up to the root of the checkout, and then its parent beside it. */
  private List<PomFile> possibleRoots(PomFile pom) throws ModelBuildingException {
    List<PomFile> roots = new ArrayList<>();
    Model own = models.outline(pom, each -> Text.EMPTY);
    roots.add(pom);
    if (own.getParent() != null) {
      roots.add(0, pom.getRelatedSource(own.getParent().getRelativePath()));
    }
    String up = "..";
    for (File at = pom.getFile().getParentFile(); !isRoot(at); at = at.getParentFile()) {
      roots.add(0, pom.getRelatedSource(up));
      up += "/..";
    }
    roots.removeIf(each -> each == null);
    return roots;
  }

  private static boolean isRoot(File folder) {
    return folder.getParentFile() == null
        || new File(folder, ".mvn").exists()
        || new File(folder, ".git").exists();
  }

  private void add(PomFile pom, Set<File> seen) {
    if (pom == null || !seen.add(pom.getFile())) {
      return;
    }
    try {
      Model model = models.outline(pom, each -> Text.EMPTY);
      String key = model.getGroupId() + ":" + model.getArtifactId();
      poms.put(key, pom);
      versions.put(key, model.getVersion());
      model.getModules().forEach(each -> add(pom.getRelatedSource(each), seen));
    } catch (ModelBuildingException e) {
      // It matters only to those that depend on it, and they will say that it cannot be found.
    }
  }

  private static String key(Artifact artifact) {
    return artifact.getGroupId() + ":" + artifact.getArtifactId();
  }
}

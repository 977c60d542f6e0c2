package wholoaded.resolver;

import java.io.File;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Predicate;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.repository.WorkspaceReader;
import org.eclipse.aether.repository.WorkspaceRepository;

/** The user's local repository as a workspace, which the resolver asks first and never writes. */
final class LocalFiles implements WorkspaceReader {
  /** The files on which the answer depends, whether they are there or not. */
  final Set<String> sought = new ConcurrentSkipListSet<>();

  /** Whether the answer rests on a snapshot or a list of versions. */
  volatile boolean mayChange;

  /** Where downloads go. */
  File store;

  /** Those about which nobody is asked. */
  Predicate<Artifact> isPrivate = each -> false;

  private final WorkspaceRepository repository = new WorkspaceRepository("local");
  private final File root;

  LocalFiles(UserSettings settings) {
    root = Paths.get(settings.setup.getString("base")).resolve(settings.localRepository).toFile();
  }

  @Override
  public WorkspaceRepository getRepository() {
    return repository;
  }

  @Override
  public File findArtifact(Artifact artifact) {
    if (isPrivate.test(artifact)) {
      return root; // It is found, and cannot be read.
    }
    File file = in(root, artifact);
    sought.add(file.getPath());
    sought.add(in(store, artifact).getPath());
    mayChange |= artifact.isSnapshot();
    return file.isFile() ? file : null;
  }

  @Override
  public List<String> findVersions(Artifact artifact) {
    List<String> versions = new ArrayList<>();
    if (artifact.isSnapshot() && isPrivate.test(artifact)) {
      versions.add(artifact.getVersion()); // Or a repository would be asked for its newest build.
      return versions;
    }
    mayChange = true;
    String[] names = folder(root, artifact).list();
    for (String each : names == null ? new String[0] : names) {
      if (in(root, artifact.setVersion(each)).isFile()) {
        versions.add(each);
      }
    }
    return versions;
  }

  private static File folder(File root, Artifact artifact) {
    return new File(root, artifact.getGroupId().replace('.', '/') + "/" + artifact.getArtifactId());
  }

  private static File in(File root, Artifact artifact) {
    String classifier = artifact.getClassifier().isEmpty() ? "" : "-" + artifact.getClassifier();
    String name = artifact.getArtifactId() + "-" + artifact.getVersion() + classifier;
    File release = new File(folder(root, artifact), artifact.getBaseVersion());
    return new File(release, name + "." + artifact.getExtension());
  }
}

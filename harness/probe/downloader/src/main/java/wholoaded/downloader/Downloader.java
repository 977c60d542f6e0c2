package wholoaded.downloader;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.List;
import javax.inject.Inject;
import javax.inject.Named;
import org.apache.maven.AbstractMavenLifecycleParticipant;
import org.apache.maven.execution.MavenSession;
import org.eclipse.aether.RepositorySystem;

/**
 * Keeps Maven running in an empty project, and has it download until its standard input closes.
 *
 * <p>A request is a line of fields between tabs: a folder, the group and the name, and for a file
 * also its version, extension and classifier. The answer is a line of {@code wholoaded-answer},
 * that folder, and the fields that {@link Download} gives.
 */
@Named("wholoaded")
public final class Downloader extends AbstractMavenLifecycleParticipant {
  /** Maven may have replaced System.out with its log. */
  private final PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out));

  private final RepositorySystem system;

  @Inject
  public Downloader(RepositorySystem system) {
    this.system = system;
  }

  @Override
  public void afterProjectsRead(MavenSession session) {
    say("wholoaded-ready");
    new BufferedReader(new InputStreamReader(System.in, UTF_8))
        .lines()
        .forEach(line -> new Thread(() -> answer(session, line.split("\t", -1))).start());
    Runtime.getRuntime().halt(0);
  }

  private void answer(MavenSession session, String[] request) {
    String fields = "";
    try {
      Download download = new Download(system, session, request[0]);
      List<String> found =
          request.length == 3
              ? download.lists(request[1], request[2])
              : download.file(request[1], request[2], request[3], request[4], request[5]);
      fields = String.join("\t", found);
    } catch (RuntimeException | LinkageError e) {
      fields = Download.failure(null, e);
    } finally {
      say("wholoaded-answer\t" + request[0] + "\t" + fields);
    }
  }

  private void say(String line) {
    byte[] bytes = ("\n" + line + "\n").getBytes(UTF_8);
    out.write(bytes, 0, bytes.length);
  }
}

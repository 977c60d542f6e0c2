package wholoaded.resolver;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import org.apache.maven.model.building.FileModelSource;
import org.json.JSONObject;

/** A POM of the user's project. A text that is given for its real path stands in for the file. */
final class PomFile extends FileModelSource {
  private final JSONObject texts;

  PomFile(File file, JSONObject texts) {
    super(real(file));
    this.texts = texts;
  }

  @Override
  public InputStream getInputStream() throws IOException {
    String text = texts.optString(getLocation(), null);
    return text == null ? super.getInputStream() : new Text(text).getInputStream();
  }

  /** Null if no POM is at that path from this one's folder. */
  @Override
  public PomFile getRelatedSource(String path) {
    File file = new File(getFile().getParentFile(), path.replace('\\', '/'));
    File pom = file.isDirectory() ? new File(file, "pom.xml") : file;
    return pom.isFile() ? new PomFile(pom, texts) : null;
  }

  private static File real(File file) {
    try {
      return file.getCanonicalFile();
    } catch (IOException e) {
      return file;
    }
  }
}

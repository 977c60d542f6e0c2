package wholoaded.resolver;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.maven.model.Model;
import org.apache.maven.model.Parent;
import org.apache.maven.model.building.ModelProcessor;
import org.apache.maven.model.io.DefaultModelReader;
import org.codehaus.plexus.util.IOUtil;

/** Reads the model 4.1.0 as 4.0.0, and fills in what Maven 4 infers. Each line keeps its number. */
final class Maven4Reader extends DefaultModelReader {
  @Override
  public Model read(InputStream input, Map<String, ?> options) throws IOException {
    String text;
    try (InputStream in = input) {
      text = new String(IOUtil.toByteArray(in), ISO_8859_1); // That keeps each byte.
    }
    if (!text.contains("/POM/4.1.0") && !text.contains("<modelVersion>4.1.0<")) {
      return super.read(new ByteArrayInputStream(text.getBytes(ISO_8859_1)), options);
    }
    Map<String, Object> lenient = new HashMap<>(options);
    lenient.put(IS_STRICT, false);
    String older = text.replaceAll("<(/?)subproject(s?)\\b", "<$1module$2");
    Model model = super.read(new ByteArrayInputStream(older.getBytes(ISO_8859_1)), lenient);
    model.setModelVersion("4.0.0");
    Object source = options.get(ModelProcessor.SOURCE);
    if (source instanceof PomFile) {
      inferParent(model.getParent(), (PomFile) source);
      if (model.getPackaging().equals("pom") && !older.contains("<modules")) {
        discoverModules(model, ((PomFile) source).getFile().getParentFile());
      }
    }
    return model;
  }

  private void inferParent(Parent parent, PomFile child) throws IOException {
    boolean lacks = parent != null && parent.getVersion() == null;
    PomFile file = lacks ? child.getRelatedSource(parent.getRelativePath()) : null;
    if (file == null) {
      return;
    }
    Map<String, Object> options = new HashMap<>();
    options.put(ModelProcessor.SOURCE, file);
    Model found = read(file.getInputStream(), options);
    Parent above = found.getParent() == null ? new Parent() : found.getParent();
    parent.setGroupId(found.getGroupId() == null ? above.getGroupId() : found.getGroupId());
    parent.setArtifactId(found.getArtifactId());
    parent.setVersion(found.getVersion() == null ? above.getVersion() : found.getVersion());
  }

  private static void discoverModules(Model model, File folder) {
    String[] names = folder.list((in, name) -> new File(in, name + "/pom.xml").isFile());
    Arrays.stream(names == null ? new String[0] : names).sorted().forEach(model::addModule);
  }
}

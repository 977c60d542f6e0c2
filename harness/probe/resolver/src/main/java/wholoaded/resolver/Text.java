package wholoaded.resolver;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import org.apache.maven.model.building.ModelSource2;

/** A POM that lies nowhere, so that its {@code relativePath} leads to no file. */
final class Text implements ModelSource2 {
  static final Text EMPTY = new Text("<project><packaging>pom</packaging></project>");

  private final String text;

  Text(String text) {
    // It is decoded already. Its lines keep their numbers.
    this.text = text.replaceFirst("^\\uFEFF?(\\s*)(<\\?xml[^>]*>)?", "$1");
  }

  @Override
  public InputStream getInputStream() {
    return new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
  }

  @Override
  public String getLocation() {
    return "pom.xml";
  }

  @Override
  public URI getLocationURI() {
    return URI.create(getLocation());
  }

  @Override
  public ModelSource2 getRelatedSource(String path) {
    return null;
  }
}

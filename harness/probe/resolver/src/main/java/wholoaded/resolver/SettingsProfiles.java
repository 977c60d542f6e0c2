package wholoaded.resolver;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Collections;
import org.apache.maven.model.Profile;
import org.apache.maven.model.io.DefaultModelReader;
import org.apache.maven.model.io.ModelReader;
import org.apache.maven.settings.Settings;
import org.apache.maven.settings.io.xpp3.SettingsXpp3Writer;

/** A profile of settings.xml is written as one of a POM is, so one's XML is read as the other. */
final class SettingsProfiles {
  private SettingsProfiles() {}

  static Profile convert(org.apache.maven.settings.Profile given) {
    Settings alone = new Settings();
    alone.addProfile(given);
    StringWriter xml = new StringWriter();
    try {
      new SettingsXpp3Writer().write(xml, alone);
      StringReader pom =
          new StringReader(xml.toString().replaceAll("(</?)settings(?=[ >])", "$1project"));
      Profile profile =
          new DefaultModelReader()
              .read(pom, Collections.singletonMap(ModelReader.IS_STRICT, false))
              .getProfiles()
              .get(0);
      profile.setSource("settings.xml");
      return profile;
    } catch (IOException e) {
      throw new UncheckedIOException("A profile of settings.xml cannot be read.", e);
    }
  }
}

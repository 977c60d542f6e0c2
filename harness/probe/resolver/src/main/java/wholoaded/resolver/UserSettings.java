package wholoaded.resolver;

import java.io.File;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.maven.settings.Mirror;
import org.apache.maven.settings.Server;
import org.apache.maven.settings.Settings;
import org.apache.maven.settings.building.DefaultSettingsBuilderFactory;
import org.apache.maven.settings.building.DefaultSettingsBuildingRequest;
import org.apache.maven.settings.building.SettingsBuildingException;
import org.apache.maven.settings.building.SettingsProblem;
import org.apache.maven.settings.crypto.DefaultSettingsDecrypter;
import org.apache.maven.settings.crypto.DefaultSettingsDecryptionRequest;
import org.apache.maven.settings.crypto.SettingsDecryptionResult;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.eclipse.aether.ConfigurationProperties;
import org.eclipse.aether.DefaultRepositorySystemSession;
import org.eclipse.aether.repository.Authentication;
import org.eclipse.aether.repository.Proxy;
import org.eclipse.aether.util.repository.AuthenticationBuilder;
import org.eclipse.aether.util.repository.DefaultAuthenticationSelector;
import org.eclipse.aether.util.repository.DefaultMirrorSelector;
import org.eclipse.aether.util.repository.DefaultProxySelector;
import org.json.JSONObject;
import org.sonatype.plexus.components.cipher.DefaultPlexusCipher;
import org.sonatype.plexus.components.sec.dispatcher.DefaultSecDispatcher;

/** The user's two settings.xml and Maven's options, as they bear on a session. */
final class UserSettings {
  private static final String CHOSEN = "WHOLOADED_MAVEN_REPOSITORY";
  private static final Map<String, UserSettings> READ = new HashMap<>();

  final JSONObject setup;
  final Properties systemProperties = new Properties();
  final Properties userProperties = new Properties();
  final Settings merged;

  /** A relative one starts at the setup's `base`. */
  final String localRepository;

  private final DefaultMirrorSelector mirrors = new DefaultMirrorSelector();
  private final DefaultProxySelector proxies = new DefaultProxySelector();
  private final DefaultAuthenticationSelector logins = new DefaultAuthenticationSelector();
  private final Map<String, Map<String, String>> headers = new HashMap<>();
  private final List<String> secrets = new ArrayList<>();

  static synchronized UserSettings of(JSONObject setup)
      throws SettingsBuildingException, IOException, GeneralSecurityException {
    String key = setup.toString();
    if (!READ.containsKey(key)) {
      READ.put(key, new UserSettings(setup));
    }
    return READ.get(key);
  }

  /** Never Maven's own words, which quote the file with its passwords. */
  static String complaint(Throwable thrown, JSONObject setup) {
    if (!(thrown instanceof SettingsBuildingException)) {
      boolean isOfTrust =
          thrown instanceof IOException || thrown instanceof GeneralSecurityException;
      return isOfTrust
          ? "the certificates in REQUESTS_CA_BUNDLE"
          : setup.getString("user_file") + " or the global one";
    }
    List<SettingsProblem> problems = ((SettingsBuildingException) thrown).getProblems();
    SettingsProblem worst =
        Collections.min(problems, (one, other) -> one.getSeverity().compareTo(other.getSeverity()));
    int line = worst.getLineNumber();
    return worst.getSource() + (line > 0 ? ", line " + line : "");
  }

  private UserSettings(JSONObject setup)
      throws SettingsBuildingException, IOException, GeneralSecurityException {
    this.setup = setup;
    systemProperties.putAll(System.getProperties());
    System.getenv().forEach((name, value) -> systemProperties.put("env." + name, value));
    systemProperties.putAll(setup.getJSONObject("system_properties").toMap());
    userProperties.putAll(setup.getJSONObject("user_properties").toMap());
    Properties all = new Properties();
    all.putAll(systemProperties);
    all.putAll(userProperties);
    Network.configure(all, setup.optString("certificates"));
    String global = setup.optString("global_file", null);
    DefaultSettingsBuildingRequest request =
        new DefaultSettingsBuildingRequest()
            .setUserSettingsFile(new File(setup.getString("user_file")))
            .setGlobalSettingsFile(global == null ? null : new File(global))
            .setSystemProperties(all);
    merged =
        new DefaultSettingsBuilderFactory().newInstance().build(request).getEffectiveSettings();
    File m2 = new File(all.getProperty("user.home"), ".m2");
    String local = all.getProperty("maven.repo.local", merged.getLocalRepository());
    localRepository = local == null || local.isEmpty() ? m2 + "/repository" : local;
    addLogins(all.getProperty("settings.security", m2 + "/settings-security.xml"));
    addMirrors();
  }

  void applyTo(DefaultRepositorySystemSession session) {
    session.setMirrorSelector(mirrors).setProxySelector(proxies).setAuthenticationSelector(logins);
    for (Properties each : new Properties[] {systemProperties, userProperties}) {
      for (String key : each.stringPropertyNames()) {
        if (key.startsWith("aether.")) {
          session.setConfigProperty(key, each.getProperty(key));
        }
      }
    }
    headers.forEach(
        (id, each) ->
            session.setConfigProperty(ConfigurationProperties.HTTP_HEADERS + "." + id, each));
  }

  String scrubbed(String text) {
    for (String secret : secrets) {
      text = secret == null || secret.length() < 4 ? text : text.replace(secret, "***");
    }
    return text.replaceAll("//[^/\\s]*@", "//");
  }

  private void addLogins(String security) {
    DefaultSecDispatcher dispatcher = new DefaultSecDispatcher(new DefaultPlexusCipher());
    dispatcher.setConfigurationFile(security);
    SettingsDecryptionResult plain =
        new DefaultSettingsDecrypter(dispatcher)
            .decrypt(new DefaultSettingsDecryptionRequest(merged));
    for (Server each : plain.getServers()) {
      logins.add(each.getId(), login(each.getUsername(), each.getPassword()));
      Xpp3Dom configuration = (Xpp3Dom) each.getConfiguration();
      Xpp3Dom listed = configuration == null ? null : configuration.getChild("httpHeaders");
      for (Xpp3Dom header : listed == null ? new Xpp3Dom[0] : listed.getChildren()) {
        String value = header.getChild("value").getValue();
        secrets.add(value);
        headers
            .computeIfAbsent(each.getId(), id -> new HashMap<>())
            .put(header.getChild("name").getValue(), value);
      }
    }
    for (org.apache.maven.settings.Proxy each : plain.getProxies()) {
      if (each.isActive()) {
        Authentication login = login(each.getUsername(), each.getPassword());
        Proxy proxy = new Proxy(each.getProtocol(), each.getHost(), each.getPort(), login);
        proxies.add(proxy, each.getNonProxyHosts());
      }
    }
    if (merged.getActiveProxy() == null) {
      JSONObject named = setup.getJSONObject("proxies");
      for (String scheme : named.keySet()) {
        JSONObject each = named.getJSONObject(scheme);
        Proxy proxy = new Proxy(scheme, each.getString("host"), each.getInt("port"), login(each));
        proxies.add(proxy, setup.getString("unproxied"));
      }
    }
  }

  private void addMirrors() {
    JSONObject chosen = setup.optJSONObject("repository");
    if (chosen != null) {
      mirrors.add(CHOSEN, chosen.getString("url"), "default", false, false, "*", "*");
      logins.add(CHOSEN, login(chosen));
      return;
    }
    for (Mirror each : merged.getMirrors()) {
      mirrors.add(
          each.getId(),
          each.getUrl(),
          each.getLayout(),
          false,
          each.isBlocked(),
          each.getMirrorOf(),
          each.getMirrorOfLayouts());
    }
  }

  private Authentication login(JSONObject address) {
    return login(address.optString("user", null), address.optString("password", null));
  }

  private Authentication login(String user, String password) {
    secrets.add(password);
    return new AuthenticationBuilder().addUsername(user).addPassword(password).build();
  }
}

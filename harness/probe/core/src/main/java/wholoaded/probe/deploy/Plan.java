package wholoaded.probe.deploy;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import org.json.JSONArray;
import org.json.JSONObject;

/** What to deploy: the harness's {@code Open} request. */
public final class Plan {
  public final String family;

  /** Whether to run the deployment's code. */
  public final boolean start;

  /** Whether these are a user's files, where a broken unit must not stop the others. */
  public final boolean userFiles;

  /** What the family's half in the harness has to tell its host. */
  public final JSONObject details;

  private final File files;

  public Plan(JSONObject request) {
    family = request.getString("family");
    start = request.getBoolean("start");
    userFiles = request.getBoolean("user_files");
    details = request.getJSONObject("details");
    files = new File(request.getString("files"));
  }

  /** A file of the deployment. An absolute path stays as it is. */
  public File file(String path) {
    return files.toPath().resolve(path).toFile();
  }

  public URL[] urls(JSONArray paths) throws IOException {
    URL[] urls = new URL[paths.length()];
    for (int i = 0; i < urls.length; i++) {
      urls[i] = file(paths.getString(i)).toPath().toUri().toURL();
    }
    return urls;
  }

  /** The objects in a list of the details. */
  public List<JSONObject> objects(String key) {
    List<JSONObject> objects = new ArrayList<>();
    details.getJSONArray(key).forEach(each -> objects.add((JSONObject) each));
    return objects;
  }
}

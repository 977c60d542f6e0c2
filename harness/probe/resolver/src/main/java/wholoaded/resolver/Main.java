package wholoaded.resolver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import org.json.JSONObject;

/**
 * Answers each line of JSON with another, on a thread of its own, until its input ends.
 *
 * <p>The other end is provision/maven/client.py, which defines the fields. A reply is the request's
 * {@code id}, a space, and the JSON.
 */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    PrintStream out = new PrintStream(System.out, true, "UTF-8");
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      JSONObject request = new JSONObject(line);
      new Thread(() -> out.println(request.get("id") + " " + reply(request))).start();
    }
    Runtime.getRuntime().halt(0);
  }

  private static JSONObject reply(JSONObject request) {
    JSONObject reply = new JSONObject();
    UserSettings settings;
    try {
      settings = UserSettings.of(request.getJSONObject("setup"));
    } catch (Exception | LinkageError e) {
      return reply.put("bad_settings", UserSettings.complaint(e, request.getJSONObject("setup")));
    }
    Transfers transfers = new Transfers();
    LocalFiles local = new LocalFiles(settings);
    try {
      reply.put("answer", answer(request, new Maven(settings, request, local, transfers)));
    } catch (Exception | LinkageError | VirtualMachineError e) {
      reply.put("error", settings.scrubbed(e.getMessage() == null ? e.toString() : e.getMessage()));
    }
    return reply
        .put("failures", transfers.failures(settings))
        .put("sought", local.sought)
        .put("may_change", local.mayChange);
  }

  private static Object answer(JSONObject request, Maven maven) throws Exception {
    switch (request.getString("ask")) {
      case "local":
        return maven.settings.localRepository;
      case "file":
        return new Releases(maven).file(request);
      case "versions":
        return new Releases(maven).versions(request);
      case "newest":
        return Releases.newest(request);
      case "pom":
        return new LibraryPom(maven, request).read();
      default:
        return new ClassPath(maven, request).resolve();
    }
  }
}

package wholoaded.probe.scan;

import org.json.JSONObject;
import wholoaded.probe.inspect.Thrown;

/** Something that would throw if its code ran, with the strongest evidence that it does run. */
final class Fault {
  private final String kind;
  private final String name;
  private final String member;
  private final String error;
  private String asked;
  private String detail = "";
  private Evidence evidence;
  private String user;
  private String userSource;

  Fault(String kind, String name, String member, String error) {
    this.kind = kind;
    this.name = name;
    this.member = member;
    this.error = error;
    this.asked = name;
  }

  /** A class that is there but lacks a supertype is filed under that supertype. */
  static Fault ofClass(String asked, Throwable thrown) {
    Fault fault = new Fault("missing-class", asked, "", NoClassDefFoundError.class.getName());
    for (Throwable each : Thrown.chain(thrown)) {
      String named = String.valueOf(each.getMessage()).replace('/', '.');
      if (each instanceof UnsupportedClassVersionError) {
        String name = named.matches("(?s)\\S+ (has been|:) .*") ? named.split(" ")[0] : asked;
        fault = new Fault("unsupported-version", name, "", each.getClass().getName());
      } else if (each instanceof NoClassDefFoundError && !named.contains(" ")) {
        String name = named.replaceFirst("^\\[*L(.*);$", "$1");
        fault = new Fault("missing-class", name, "", each.getClass().getName());
      } else if (each instanceof LinkageError && named.contains("loader constraint")) {
        String name =
            named.replaceFirst(
                "(?s).*(?:for the type|type with name|to load \\w+)"
                    + " \"?([^\\s\"]+?)\\.?([\\s\"].*|$)",
                "$1");
        fault =
            new Fault(
                "split-type", name.contains(" ") ? asked : name, "", LinkageError.class.getName());
      } else if (each instanceof LinkageError || each instanceof SecurityException) {
        fault = new Fault("unloadable", asked, "", each.getClass().getName());
      }
    }
    fault.asked = asked;
    return fault.detail(fault.kind.equals("missing-class") ? "" : Thrown.message(thrown));
  }

  Fault detail(String text) {
    detail = text;
    return this;
  }

  /** The same fault with no use recorded. */
  Fault blank() {
    return new Fault(kind, name, member, error);
  }

  String key() {
    return kind + " " + name + " " + member;
  }

  /** Records one use. Among equals the first by name stays, so that every run tells the same. */
  void usedBy(Fault as, Evidence how, String by, String source) {
    int stronger = evidence == null ? 1 : how.compareTo(evidence);
    if (stronger > 0 || stronger == 0 && (by + " " + as.asked).compareTo(user + " " + asked) < 0) {
      evidence = how;
      user = by;
      userSource = source;
      asked = as.asked;
      detail = as.detail;
    }
  }

  JSONObject toJson() {
    return new JSONObject()
        .put("kind", kind)
        .put("name", name)
        .putOpt("member", kind.equals("missing-member") ? Descriptors.readable(member) : null)
        .put("error", error)
        .put("asked", asked)
        .put("detail", detail)
        .put("evidence", evidence.ordinal() + 1)
        .put("user", user)
        .put("user_source", userSource);
  }
}

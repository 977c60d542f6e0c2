package wholoaded.probe.scan.link;

import org.json.JSONObject;
import wholoaded.probe.inspect.Thrown;
import wholoaded.probe.scan.index.Descriptors;
import wholoaded.probe.scan.index.Failures;
import wholoaded.probe.scan.index.Reference;

/** Something that would throw if its code ran. The kinds are the harness's kinds of findings. */
public final class Fault {
  public static final String MISSING_CLASS = "missing-class";
  static final String MISSING_MEMBER = "missing-member";
  static final String SPLIT_TYPE = "split-type";
  static final String UNSUPPORTED_VERSION = "unsupported-version";
  static final String UNLOADABLE = "unloadable";
  static final String INACCESSIBLE = "inaccessible";
  static final String INCOMPATIBLE = "incompatible";
  static final String WITHDRAWN = "withdrawn";
  public static final String SPLIT_PACKAGE = "split-package";

  public final String kind;
  public final String name;

  /** What it throws, as one of the {@link Failures}. */
  public final int failure;

  private final String error;
  public final String detail;
  private String member = "";
  private String asked;
  private String lacking;
  private String option;

  public Fault(String kind, String name, Class<?> error, String detail) {
    this(kind, name, error.getName(), detail);
  }

  public Fault(String kind, String name, String error, String detail) {
    this.kind = kind;
    this.name = name;
    this.error = error;
    this.detail = detail;
    failure = Failures.of(error);
    asked = name;
  }

  static Fault ofMember(Reference reference, Class<?> error, String detail) {
    return new Fault(MISSING_MEMBER, reference.owner, error, detail).about(reference.member);
  }

  /** For code that names a class which the runtime did not give. */
  public static Fault ofClass(String asked, Throwable thrown) {
    return of(asked, thrown, NoClassDefFoundError.class);
  }

  /** The same for {@code Class.forName}. */
  public static Fault ofName(String asked, Throwable thrown) {
    return of(asked, thrown, ClassNotFoundException.class);
  }

  /** A class that is there but lacks a supertype is filed under that supertype. */
  private static Fault of(String asked, Throwable thrown, Class<?> ifAbsent) {
    Fault fault = new Fault(MISSING_CLASS, asked, ifAbsent, "");
    String detail = Thrown.message(thrown);
    for (Throwable each : Thrown.chain(thrown)) {
      String named = String.valueOf(each.getMessage()).replace('/', '.');
      if (each instanceof UnsupportedClassVersionError) {
        String name = named.matches("(?s)\\S+ (has been|:) .*") ? named.split(" ")[0] : asked;
        fault = new Fault(UNSUPPORTED_VERSION, name, each.getClass(), detail);
      } else if (each instanceof NoClassDefFoundError && !named.contains(" ")) {
        String name = named.replaceFirst("^\\[*L(.*);$", "$1");
        fault = new Fault(MISSING_CLASS, name, each.getClass(), "");
      } else if (each instanceof LinkageError && named.contains("loader constraint")) {
        String name =
            named.replaceFirst(
                "(?s).*(?:for the type|type with name|to load \\w+)"
                    + " \"?([^\\s\"]+?)\\.?([\\s\"].*|$)",
                "$1");
        fault =
            new Fault(SPLIT_TYPE, name.contains(" ") ? asked : name, LinkageError.class, detail);
      } else if (each instanceof VerifyError) {
        fault = new Fault(INCOMPATIBLE, asked, each.getClass(), withoutBytecode(detail));
      } else if (each instanceof LinkageError || each instanceof SecurityException) {
        fault = new Fault(UNLOADABLE, asked, each.getClass(), detail);
      }
    }
    fault.asked = asked;
    return fault;
  }

  /** Why the jars of a package cannot share it, if that is the outcome of a question, or null. */
  public static String whyNotShared(Object outcome) {
    if (outcome instanceof Throwable) {
      for (Throwable each : Thrown.chain((Throwable) outcome)) {
        String message = each instanceof SecurityException ? String.valueOf(each.getMessage()) : "";
        if (message.contains("signer information does not match")) {
          return "have different signers";
        }
        if (message.contains("sealing violation") || message.contains("Sealing violation")) {
          return "cannot share it, as it is sealed";
        }
      }
    }
    return null;
  }

  /** The verifier's message up to its dump of the frame, on one line. */
  private static String withoutBytecode(String message) {
    return message.replaceFirst("(?s)\\s*(Current Frame|Bytecode):.*", "").replaceAll("\\s+", " ");
  }

  Fault about(String member) {
    this.member = member;
    return this;
  }

  /** The winner has the member, and the copy in this jar lacks it. */
  Fault lackingIn(String source) {
    lacking = source;
    return this;
  }

  /** This option of the JVM would let the code in. */
  Fault liftedBy(String option) {
    this.option = option;
    return this;
  }

  /** For a fault that shows when that other class is used. */
  Fault behind(String user) {
    asked = user;
    return this;
  }

  /** No one question to the runtime shows it. */
  public Fault withoutQuestion() {
    asked = null;
    return this;
  }

  /** Equal for the same fault, whoever has it. */
  public String key() {
    String variant = kind.equals(SPLIT_TYPE) ? error : member;
    return kind + " " + name + " " + variant;
  }

  /** Orders the forms of one fault, so that every run tells the same. */
  public String form() {
    return asked + " " + error + " " + detail + " " + lacking;
  }

  public JSONObject toJson() {
    return new JSONObject()
        .put("kind", kind)
        .put("name", name)
        .putOpt("member", member.isEmpty() ? null : Descriptors.readable(member))
        .put("error", error)
        .putOpt("asked", asked)
        .putOpt("lacking", lacking)
        .putOpt("option", option)
        .put("detail", detail);
  }
}

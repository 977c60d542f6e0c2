package wholoaded.probe.inspect;

/** A mistake in the question, as opposed to something the runtime answered. */
public final class BadRequest extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** What to do instead, or the empty text. */
  public final String hint;

  public BadRequest(String cause) {
    this(cause, "");
  }

  public BadRequest(String cause, String hint) {
    super(cause);
    this.hint = hint;
  }
}

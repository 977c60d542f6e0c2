package wholoaded.probe.karaf;

/** Says in a sentence for the user why there can be no answer. */
final class CannotRun extends Exception {
  private static final long serialVersionUID = 1;

  CannotRun(String sentence) {
    super(sentence);
  }

  @Override
  public String toString() {
    return getMessage();
  }
}

package wholoaded.probe.scan;

/** What comes of a finding that no reference has to throw for. The harness rates each. */
public enum Effect {
  /** A deployment, a page or a part of the application will surely fail. */
  FAILURE,
  /** Something that was meant to run does not. */
  LOSS,
  /** It works, but by chance or at a cost. */
  HAZARD,
  HARMLESS
}

package wholoaded.probe.scan;

/** How sure it is that a reference is used, weakest first. The protocol counts them from 1. */
public enum Evidence {
  /** Named only in a signature. */
  SIGNATURE,
  /** Used only where what it throws is caught. */
  GUARDED,
  UNGUARDED,
  /** Behind a branch, in a method that reflection or configuration may lead to. */
  IN_USE,
  /** In such a method, where no branch skips it. */
  NEEDED_IN_USE,
  /** Behind a branch, in a method that an entry class can reach. */
  REACHABLE,
  /** In such a method, where no branch skips it; or behind a branch in one that is sure to run. */
  LIKELY,
  /** Reachable, in the application's own code rather than a library's. */
  REACHABLE_IN_OWN_CODE,
  /** On a path from the application's own code or an entry class that no branch skips. */
  UNCONDITIONAL,
  /** An entry class fails to load or link. */
  ENTRY
}

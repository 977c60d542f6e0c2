package wholoaded.probe.scan;

/** How sure it is that a reference is used, weakest first. The protocol counts them from 1. */
enum Evidence {
  /** Named only in a signature. */
  SIGNATURE,
  /** Used only where a linkage error is caught. */
  GUARDED,
  UNGUARDED,
  /** In a method that an entry class can reach. */
  REACHABLE,
  /** The same, in the application's own code rather than a library's. */
  REACHABLE_IN_OWN_CODE,
  /** On a path from an entry class that no branch skips. */
  UNCONDITIONAL,
  /** An entry class fails to load or link. */
  ENTRY
}

package wholoaded.probe.scan.reach;

/** How near a run comes to some code, farthest first. The protocol counts them from 1. */
public enum Reach {
  /** It is only in a signature, a test skips it, or a handler gets over it on every way there. */
  GUARDED,
  /** No code of its class is seen to run. */
  UNUSED,
  /** Other code of its class is reached, or only guesses lead to it. */
  IN_USE,
  /** One guess leads to its method, as a name in a text does, and every run of that comes to it. */
  NAMED,
  /** The graph leads to it, past branches both on the way and in its method. */
  REACHED,
  /** The graph leads to it, past branches either on the way or in its method. */
  NEEDED,
  /** No branch of a library skips it, all the way from an entry class. */
  SURE
}

package wholoaded.probe.scan;

import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/** A class, field or method that code names. Equal references are one object within a unit. */
final class Reference {
  enum Kind {
    TYPE,
    /** A class literal, which may be handed to a ServiceLoader. */
    LITERAL,
    NEW,
    FIELD,
    STATIC_FIELD,
    VIRTUAL,
    SPECIAL,
    STATIC
  }

  final Kind kind;

  /** A binary name, such as {@code p.X$Inner}. */
  final String owner;

  /** As in {@code run(I)V} or {@code size:I}; null for a class. */
  final String member;

  /** Whether the code takes the owner of a method for an interface. */
  final boolean onInterface;

  /** The class that the member's result is cast to at once, or null. */
  final String castTo;

  /** What the {@link Linker} found wrong with it. */
  List<Fault> faults = Collections.emptyList();

  /** The classes that have access to the member. */
  Predicate<Class<?>> isOpenTo = caller -> true;

  private final int hash;

  Reference(Kind kind, String owner, String member, boolean onInterface, String castTo) {
    this.kind = kind;
    this.owner = owner;
    this.member = member;
    this.onInterface = onInterface;
    this.castTo = castTo;
    hash = (owner.hashCode() * 31 + Objects.hashCode(member)) * 31 + kind.ordinal();
  }

  boolean isStatic() {
    return kind == Kind.STATIC || kind == Kind.STATIC_FIELD;
  }

  boolean isField() {
    return kind == Kind.FIELD || kind == Kind.STATIC_FIELD;
  }

  @Override
  public boolean equals(Object other) {
    if (!(other instanceof Reference)) {
      return false;
    }
    Reference that = (Reference) other;
    return kind == that.kind
        && onInterface == that.onInterface
        && owner.equals(that.owner)
        && Objects.equals(member, that.member)
        && Objects.equals(castTo, that.castTo);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}

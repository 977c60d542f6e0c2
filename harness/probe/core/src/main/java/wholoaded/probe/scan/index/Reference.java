package wholoaded.probe.scan.index;

import java.util.Objects;
import org.objectweb.asm.Opcodes;

/** A class, field or method that code names. Equal references are one object within a jar. */
public final class Reference {
  public enum Kind {
    // In the order of the JVM's instructions.
    GET_STATIC,
    PUT_STATIC,
    GET_FIELD,
    PUT_FIELD,
    VIRTUAL,
    SPECIAL,
    STATIC,

    TYPE,
    /** A class literal, which may be handed to reflection or to a ServiceLoader. */
    LITERAL,
    NEW,
    /** A lambda for the interface, which implements the member. */
    LAMBDA,
    /** A text that reads like a class's name. Nothing is known to load it. */
    MENTION,
    /**
     * {@code Class.forName} or {@code loadClass} with a constant name, through the caller's own
     * loader.
     */
    FOR_NAME,
    /** A look-up of a method or a field by its constant name. */
    FIND_MEMBER,
    /** {@code ServiceLoader.load} with a constant class. */
    SERVICE,
    /** The same, where only the first provider is taken. */
    FIRST_SERVICE,
    /** {@code setAccessible} on a member that is found by its constant name. */
    SET_ACCESSIBLE,
    /** A new object that is used as the interface {@link Reference#castTo}, with no cast. */
    USED_AS,
    /** A write outside an initializer, to a field that is named like a final one of the writer. */
    LATE_WRITE;

    private static final Kind[] ALL = values();

    static Kind ofInstruction(int opcode) {
      return opcode == Opcodes.INVOKEINTERFACE ? VIRTUAL : ALL[opcode - Opcodes.GETSTATIC];
    }

    static Kind ofHandle(int tag) {
      switch (tag) {
        case Opcodes.H_GETFIELD:
          return GET_FIELD;
        case Opcodes.H_GETSTATIC:
          return GET_STATIC;
        case Opcodes.H_PUTFIELD:
          return PUT_FIELD;
        case Opcodes.H_PUTSTATIC:
          return PUT_STATIC;
        case Opcodes.H_INVOKESTATIC:
          return STATIC;
        case Opcodes.H_INVOKESPECIAL:
        case Opcodes.H_NEWINVOKESPECIAL:
          return SPECIAL;
        default:
          return VIRTUAL;
      }
    }
  }

  public final Kind kind;

  /** A binary name, such as {@code p.X$Inner}. */
  public final String owner;

  /** As in {@code run(I)V} or {@code size:I}; null for a class. */
  public final String member;

  /** Whether the code takes the owner of a method for an interface. */
  public final boolean onInterface;

  /** The class that the member's result is cast to at once, or null. */
  public final String castTo;

  private final int hash;

  public Reference(Kind kind, String owner) {
    this(kind, owner, null, false, null);
  }

  public Reference(Kind kind, String owner, String member, boolean onInterface, String castTo) {
    this.kind = kind;
    this.owner = owner;
    this.member = member;
    this.onInterface = onInterface;
    this.castTo = castTo;
    hash = (owner.hashCode() * 31 + Objects.hashCode(member)) * 31 + kind.ordinal();
  }

  Reference withResultCastTo(String type) {
    return new Reference(kind, owner, member, onInterface, type);
  }

  /** Whether an instruction or a method handle names a field or a method with it. */
  public boolean isMember() {
    return kind.compareTo(Kind.STATIC) <= 0;
  }

  public boolean isField() {
    return kind.compareTo(Kind.PUT_FIELD) <= 0;
  }

  public boolean isStatic() {
    return kind == Kind.STATIC || kind == Kind.GET_STATIC || kind == Kind.PUT_STATIC;
  }

  public boolean isLookup() {
    return kind == Kind.SERVICE || kind == Kind.FIRST_SERVICE;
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

package wholoaded.probe.scan.index;

import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import wholoaded.probe.files.Bytes;
import wholoaded.probe.files.Jdk;

/** Makes a {@link ClassFile} of its bytes. */
public final class ClassFileReader extends ClassVisitor {
  private static final int MAGIC = 0xCAFEBABE;

  /** The version of Java 1's class files. */
  private static final int OLDEST = 45;

  private final ClassFile file;
  private final int version;
  private final Pool pool;
  private final Map<String, Integer> members = new HashMap<>();
  private final Map<String, Code> methods = new LinkedHashMap<>();

  private ClassFileReader(ClassFile file, int version, Pool pool) {
    super(Opcodes.ASM9);
    this.file = file;
    this.version = version;
    this.pool = pool;
    file.nestHost = file.name;
    file.abstractMethods = new ArrayList<>(0);
    file.defaultMethods = new ArrayList<>(0);
    file.finalMethods = new ArrayList<>(0);
    file.supertypes = new ArrayList<>(1);
    file.declared = new ArrayList<>(0);
    file.withdrawn = new ArrayList<>(0);
    file.nestMembers = new ArrayList<>(0);
    file.memberAnnotations = new ArrayList<>(0);
    file.annotations = new HashMap<>(0);
  }

  /** Null if it is damaged. Without {@code pool}, only the declarations are read. */
  public static ClassFile read(String name, String source, byte[] bytes, Pool pool) {
    try {
      ClassFile file = new ClassFile(name, source);
      int version = ByteBuffer.wrap(bytes).getChar(6);
      visit(bytes, new ClassFileReader(file, version, pool));
      file.checksum = Bytes.checksum(bytes);
      boolean isPreview = ByteBuffer.wrap(bytes).getChar(4) > 3;
      file.isSound &= ByteBuffer.wrap(bytes).getInt() == MAGIC && !isPreview;
      file.isSound &= version >= OLDEST && version < OLDEST + Jdk.RELEASE;
      return file;
    } catch (RuntimeException | AssertionError e) {
      return null;
    }
  }

  /** Throws a RuntimeException if the bytes are damaged. */
  public static void visit(byte[] bytes, ClassVisitor visitor) {
    reader(bytes).accept(visitor, ClassReader.SKIP_FRAMES | ClassReader.SKIP_DEBUG);
  }

  /** ASM refuses a version that is newer than itself, so that is lowered. */
  public static ClassReader reader(byte[] bytes) {
    boolean isNewer = ByteBuffer.wrap(bytes).getChar(6) > Opcodes.V25;
    return new ClassReader(
        isNewer ? ByteBuffer.wrap(bytes.clone()).putChar(6, (char) Opcodes.V25).array() : bytes);
  }

  void addMemberAnnotation(String descriptor) {
    String annotation = Type.getType(descriptor).getClassName();
    if (!file.memberAnnotations.contains(annotation)) {
      file.memberAnnotations.add(annotation);
    }
  }

  /** Whether it is to a member of the class itself that is just as expected, and so cannot fail. */
  boolean isSettled(Reference reference) {
    Integer flags =
        reference.isMember() && reference.owner.equals(file.name)
            ? members.get(reference.member)
            : null;
    return flags != null
        && Modifier.isStatic(flags) == reference.isStatic()
        && !Modifier.isAbstract(flags)
        && (reference.isField() || reference.onInterface == Modifier.isInterface(file.access));
  }

  /**
   * Whether the class has this field as one that only an initializer may write, as since Java 9.
   */
  boolean isFixed(String field) {
    return version >= Opcodes.V9 && Modifier.isFinal(members.getOrDefault(field, 0));
  }

  @Override
  public void visit(
      int version, int access, String path, String signature, String parent, String[] interfaces) {
    file.access = access;
    file.isSound = parent != null && path.equals(file.name.replace('.', '/'));
    if (parent != null) {
      file.supertypes.add(parent.replace('/', '.'));
    }
    for (String each : interfaces) {
      file.supertypes.add(each.replace('/', '.'));
    }
  }

  @Override
  public void visitNestHost(String host) {
    file.nestHost = host.replace('/', '.');
  }

  @Override
  public void visitNestMember(String member) {
    file.nestMembers.add(member.replace('/', '.'));
  }

  @Override
  public void visitPermittedSubclass(String subclass) {
    file.isSealed = true;
  }

  @Override
  public AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
    List<String> listed = new ArrayList<>(0);
    file.annotations.put(Type.getType(descriptor).getClassName(), listed);
    return new AnnotationVisitor(api) {
      @Override
      public AnnotationVisitor visitArray(String element) {
        return this;
      }

      @Override
      public void visit(String element, Object value) {
        if (value instanceof Type) {
          listed.add(((Type) value).getClassName());
        }
      }
    };
  }

  @Override
  public FieldVisitor visitField(
      int access, String field, String descriptor, String signature, Object value) {
    file.isSound &= members.put(Descriptors.field(field, descriptor), access) == null;
    return new FieldVisitor(api) {
      @Override
      public AnnotationVisitor visitAnnotation(String annotation, boolean visible) {
        addMemberAnnotation(annotation);
        return null;
      }
    };
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String method, String descriptor, String signature, String[] exceptions) {
    if (!descriptor.startsWith("(")) {
      throw new IllegalArgumentException("Not a method's descriptor: " + descriptor);
    }
    String member = Descriptors.method(method, descriptor);
    file.isSound &= members.put(member, access) == null;
    if (Modifier.isFinal(access) && !Modifier.isPrivate(access)) {
      file.finalMethods.add(member);
    }
    if (Modifier.isAbstract(access)) {
      file.abstractMethods.add(member);
    } else if (Modifier.isInterface(file.access)
        && Modifier.isPublic(access)
        && !Modifier.isStatic(access)) {
      file.defaultMethods.add(member);
    }
    if (pool == null) {
      boolean isDeprecated = ((access | file.access) & Opcodes.ACC_DEPRECATED) != 0;
      return isDeprecated ? new ThrowFinder(member) : null;
    }
    Code code = new Code(file, member);
    methods.put(member, code);
    return new CodeReader(this, code, pool);
  }

  @Override
  public void visitEnd() {
    file.members = new Members(members.size());
    members.forEach(file.members::put);
    Map<String, Code> code = methods; // So that the file does not keep this reader alive.
    file.code = () -> code;
    Set<Reference> references = new HashSet<>();
    for (Code method : methods.values()) {
      references.addAll(method.references);
      file.isReflective |= method.isReflective;
    }
    // A static call stays, since it may be what looks for a service's providers.
    references.removeIf(each -> each.kind != Reference.Kind.STATIC && isSettled(each));
    file.references = new ArrayList<>(references);
    if (pool != null) {
      Set<String> names = new HashSet<>(file.annotations.keySet());
      members.keySet().forEach(member -> names.addAll(Descriptors.classesOfMember(member)));
      file.declared.addAll(names);
    }
  }

  /** Lists a method as withdrawn if it makes an UnsupportedOperationException and never returns. */
  private final class ThrowFinder extends MethodVisitor {
    private final String member;
    private boolean refuses;
    private boolean returns;

    ThrowFinder(String member) {
      super(Opcodes.ASM9);
      this.member = member;
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
      refuses |= opcode == Opcodes.NEW && type.equals("java/lang/UnsupportedOperationException");
    }

    @Override
    public void visitInsn(int opcode) {
      returns |= opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN;
    }

    @Override
    public void visitEnd() {
      if (refuses && !returns) {
        file.withdrawn.add(member);
      }
    }
  }
}

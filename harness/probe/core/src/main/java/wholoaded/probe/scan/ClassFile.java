package wholoaded.probe.scan;

import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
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

/** What a class file declares and uses. Reflection would fail on any missing type instead. */
public final class ClassFile extends ClassVisitor {
  private static final int MAGIC = 0xCAFEBABE;

  /** The version of Java 1's class files. */
  private static final int OLDEST = 45;

  public final String name;
  public final String source;

  /** The access flags of each member, by {@link Reference#member}. */
  final Map<String, Integer> members = new HashMap<>();

  final Map<String, Code> methods = new HashMap<>();
  final List<String> abstractMethods = new ArrayList<>(0);
  final List<String> defaultMethods = new ArrayList<>(0);
  final List<String> finalMethods = new ArrayList<>(0);
  final List<String> supertypes = new ArrayList<>(1);

  /** The classes in its annotations and in the descriptors of its members. */
  final List<String> declared = new ArrayList<>(0);

  /** Of a class that is not the unit's own: the deprecated methods that do nothing but throw. */
  final List<String> withdrawn = new ArrayList<>(0);

  /** As the JVM has them. Reflection gives a nested class's flags as the source had them. */
  int access;

  /** The class whose nest it says it is in, which may be itself. */
  String nestHost;

  final List<String> nestMembers = new ArrayList<>(0);

  /** The major version of the file. */
  int version;

  boolean isSealed;

  /** Nothing was seen in it that the JVM would refuse, such as a wrong name or version. */
  boolean isSound;

  long checksum;

  /** The {@link Failures} that any of its methods gets over. */
  int caughtAnywhere;

  /** Each with the classes in its arrays. */
  final Map<String, List<String>> annotations = new HashMap<>(0);

  private final List<String> memberAnnotations = new ArrayList<>(0);
  private final Pool pool;

  ClassFile(String name, String source, Pool pool) {
    super(Opcodes.ASM9);
    this.name = name;
    this.source = source;
    this.pool = pool;
    nestHost = name;
  }

  /** Null if it is damaged. Without {@code pool}, only the declarations are read. */
  static ClassFile read(String name, String source, byte[] bytes, Pool pool) {
    try {
      ClassFile file = new ClassFile(pool == null ? name : pool.of(name), source, pool);
      visit(bytes, file);
      file.version = ByteBuffer.wrap(bytes).getChar(6);
      file.checksum = Bytes.checksum(bytes);
      boolean isPreview = ByteBuffer.wrap(bytes).getChar(4) > 3;
      file.isSound &= ByteBuffer.wrap(bytes).getInt() == MAGIC && !isPreview;
      file.isSound &= file.version >= OLDEST && file.version < OLDEST + Jdk.RELEASE;
      return file;
    } catch (RuntimeException | AssertionError e) {
      return null;
    }
  }

  /** Throws a RuntimeException if the bytes are damaged. */
  public static void visit(byte[] bytes, ClassVisitor visitor) {
    byte[] anyVersion = bytes.clone(); // ASM refuses a version that is newer than itself.
    anyVersion[6] = 0;
    anyVersion[7] = Opcodes.V1_8;
    new ClassReader(anyVersion).accept(visitor, ClassReader.SKIP_FRAMES | ClassReader.SKIP_DEBUG);
  }

  /** Whether it declares a member such as {@code run(I)V} or {@code size:I}. */
  public boolean declares(String member) {
    return members.containsKey(member);
  }

  /** The access flags of a member that it declares. */
  public int accessOf(String member) {
    return members.get(member);
  }

  /** The superclass's name. */
  public String parent() {
    return supertypes.isEmpty() ? "" : supertypes.get(0);
  }

  /** The classes that it extends, and that its code links to. */
  public Set<String> uses() {
    Set<String> names = new HashSet<>(supertypes);
    for (Code code : methods.values()) {
      for (Reference reference : code.references) {
        if (reference.kind != Reference.Kind.MENTION) {
          names.add(reference.owner);
        }
      }
    }
    return names;
  }

  public boolean hasAnnotation(String name) {
    return annotations.containsKey(name);
  }

  /** The classes that one of its annotations lists, as {@code @HandlesTypes} does. */
  public List<String> listedBy(String annotation) {
    return annotations.getOrDefault(annotation, Collections.emptyList());
  }

  /** Whether one of its fields or methods has this annotation. */
  public boolean hasMemberAnnotation(String name) {
    return memberAnnotations.contains(name);
  }

  void addMemberAnnotation(String descriptor) {
    String annotation = pooled(Type.getType(descriptor).getClassName());
    if (!memberAnnotations.contains(annotation)) {
      memberAnnotations.add(annotation);
    }
  }

  /** All its lists of names, for an index. */
  List<List<String>> lists() {
    return Arrays.asList(
        abstractMethods,
        defaultMethods,
        finalMethods,
        supertypes,
        declared,
        nestMembers,
        memberAnnotations);
  }

  private String pooled(String text) {
    return pool == null ? text : pool.of(text);
  }

  @Override
  public void visit(
      int version, int access, String path, String signature, String parent, String[] interfaces) {
    this.access = access;
    isSound = parent != null && path.equals(name.replace('.', '/'));
    if (parent != null) {
      supertypes.add(pooled(parent.replace('/', '.')));
    }
    for (String each : interfaces) {
      supertypes.add(pooled(each.replace('/', '.')));
    }
  }

  @Override
  public void visitNestHost(String host) {
    nestHost = host.replace('/', '.');
  }

  @Override
  public void visitNestMember(String member) {
    nestMembers.add(pooled(member.replace('/', '.')));
  }

  @Override
  public void visitPermittedSubclass(String subclass) {
    isSealed = true;
  }

  @Override
  public AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
    List<String> listed = new ArrayList<>(0);
    annotations.put(pooled(Type.getType(descriptor).getClassName()), listed);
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
    isSound &= members.put(pooled(Descriptors.field(field, descriptor)), access) == null;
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
    String member = pooled(Descriptors.method(method, descriptor));
    isSound &= members.put(member, access) == null;
    if (Modifier.isFinal(access) && !Modifier.isPrivate(access)) {
      finalMethods.add(member);
    }
    if (Modifier.isAbstract(access)) {
      abstractMethods.add(member);
    } else if (Modifier.isInterface(this.access)
        && Modifier.isPublic(access)
        && !Modifier.isStatic(access)) {
      defaultMethods.add(member);
    }
    if (pool == null) {
      boolean isDeprecated = ((access | this.access) & Opcodes.ACC_DEPRECATED) != 0;
      return isDeprecated ? new ThrowFinder(member) : null;
    }
    Code code = new Code(this, member);
    methods.put(member, code);
    return new CodeReader(code, pool);
  }

  @Override
  public void visitEnd() {
    if (pool != null) {
      Set<String> names = new HashSet<>(annotations.keySet());
      members.keySet().forEach(member -> names.addAll(Descriptors.classesOfMember(member)));
      names.forEach(each -> declared.add(pool.of(each)));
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
        withdrawn.add(member);
      }
    }
  }
}

package wholoaded.probe.scan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** What a class file declares and uses. Reflection would fail on any missing type instead. */
public final class ClassFile extends ClassVisitor {
  public final String name;
  public final String source;

  /** The access flags of each member, by {@link Reference#member}. */
  final Map<String, Integer> members = new HashMap<>();

  final Map<String, Code> methods = new HashMap<>();
  final List<String> supertypes = new ArrayList<>();
  final Set<String> annotations = new HashSet<>();

  /** The classes in its annotations and in the descriptors of its members. */
  final Set<String> declared = new HashSet<>();

  /** As the JVM has it. Reflection gives a nested class's flags as the source had them. */
  boolean isPublic;

  private final UnaryOperator<Reference> intern;

  private ClassFile(String name, String source, UnaryOperator<Reference> intern) {
    super(Opcodes.ASM9);
    this.name = name;
    this.source = source;
    this.intern = intern;
  }

  /** Null if it is damaged. Without {@code intern}, only the declarations are read. */
  static ClassFile read(String name, String source, byte[] bytes, UnaryOperator<Reference> intern) {
    try {
      byte[] anyVersion = bytes.clone(); // ASM refuses a version that is newer than itself.
      anyVersion[6] = 0;
      anyVersion[7] = Opcodes.V1_8;
      ClassFile file = new ClassFile(name, source, intern);
      int skipped = intern == null ? ClassReader.SKIP_CODE : ClassReader.SKIP_FRAMES;
      new ClassReader(anyVersion).accept(file, skipped | ClassReader.SKIP_DEBUG);
      return file;
    } catch (RuntimeException e) {
      return null;
    }
  }

  /** Whether it declares a member such as {@code run(I)V} or {@code size:I}. */
  public boolean declares(String member) {
    return members.containsKey(member);
  }

  public boolean hasAnnotation(String name) {
    return annotations.contains(name);
  }

  @Override
  public void visit(
      int version, int access, String path, String signature, String parent, String[] interfaces) {
    isPublic = (access & Opcodes.ACC_PUBLIC) != 0;
    if (parent != null) {
      supertypes.add(parent.replace('/', '.'));
    }
    for (String each : interfaces) {
      supertypes.add(each.replace('/', '.'));
    }
  }

  @Override
  public AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
    annotations.add(Type.getType(descriptor).getClassName());
    return null;
  }

  @Override
  public FieldVisitor visitField(
      int access, String field, String descriptor, String signature, Object value) {
    members.put(field + ":" + descriptor, access);
    return null;
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String method, String descriptor, String signature, String[] exceptions) {
    if (!descriptor.startsWith("(")) {
      throw new IllegalArgumentException("Not a method's descriptor: " + descriptor);
    }
    String member = method + descriptor;
    members.put(member, access);
    if (intern == null) {
      return null;
    }
    Code code = new Code(this, member);
    methods.put(member, code);
    return new CodeReader(code, intern);
  }

  @Override
  public void visitEnd() {
    if (intern != null) {
      declared.addAll(annotations);
      members.keySet().forEach(member -> declared.addAll(Descriptors.classesOfMember(member)));
    }
  }
}

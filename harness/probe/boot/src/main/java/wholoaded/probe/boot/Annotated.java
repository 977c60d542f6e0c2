package wholoaded.probe.boot;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import wholoaded.probe.scan.ClassFileReader;

/** The annotations of a class or a method, read from bytes as Spring reads them. */
final class Annotated {
  /** Of a class: its methods by name, and the classes that are its members. */
  final Map<String, Annotated> methods = new TreeMap<>();

  final List<String> memberClasses = new ArrayList<>();

  /** By an annotation's simple name, and then by element. Every value is written as a text. */
  final Map<String, Map<String, List<String>>> annotations = new HashMap<>();

  static Annotated read(String name, byte[] classFile) {
    Annotated type = new Annotated();
    ClassFileReader.visit(
        classFile,
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
            return type.add(descriptor);
          }

          @Override
          public void visitInnerClass(String inner, String outer, String simpleName, int access) {
            if (name.replace('.', '/').equals(outer)) {
              type.memberClasses.add(inner.replace('/', '.'));
            }
          }

          @Override
          public MethodVisitor visitMethod(
              int access, String method, String descriptor, String signature, String[] thrown) {
            Annotated annotated = type.methods.computeIfAbsent(method, unused -> new Annotated());
            return new MethodVisitor(api) {
              @Override
              public AnnotationVisitor visitAnnotation(String annotation, boolean visible) {
                return annotated.add(annotation);
              }
            };
          }
        });
    return type;
  }

  boolean has(String annotation) {
    return annotations.containsKey(annotation);
  }

  List<String> values(String annotation, String... elements) {
    Map<String, List<String>> given = annotations.getOrDefault(annotation, Collections.emptyMap());
    List<String> values = new ArrayList<>();
    for (String element : elements) {
      values.addAll(given.getOrDefault(element, Collections.emptyList()));
    }
    return values;
  }

  private AnnotationVisitor add(String descriptor) {
    String simpleName = Type.getType(descriptor).getClassName().replaceFirst(".*[.$]", "");
    return new Values(annotations.computeIfAbsent(simpleName, unused -> new HashMap<>()), null);
  }

  private static final class Values extends AnnotationVisitor {
    private final Map<String, List<String>> byElement;

    /** The element whose array this reads, or null. */
    private final String array;

    Values(Map<String, List<String>> byElement, String array) {
      super(Opcodes.ASM9);
      this.byElement = byElement;
      this.array = array;
    }

    @Override
    public void visit(String element, Object value) {
      String text = value instanceof Type ? ((Type) value).getClassName() : value.toString();
      byElement
          .computeIfAbsent(array == null ? element : array, key -> new ArrayList<>())
          .add(text);
    }

    @Override
    public void visitEnum(String element, String descriptor, String value) {
      visit(element, value);
    }

    @Override
    public AnnotationVisitor visitArray(String element) {
      return new Values(byElement, element);
    }
  }
}

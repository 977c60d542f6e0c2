package wholoaded.probe.scan.index;

import java.util.ArrayList;
import java.util.Collection;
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
import org.objectweb.asm.tree.ClassNode;

/** The annotations of a class or a method, with their values. */
public final class Annotated {
  public static final Annotated NONE = new Annotated();

  /** Of a class: its methods by {@link Reference#member}, and the classes that are its members. */
  public final Map<String, Annotated> methods = new HashMap<>();

  public final List<String> memberClasses = new ArrayList<>();

  /** By an annotation's name, and then by element. Every value is written as a text. */
  public final Map<String, Map<String, List<String>>> annotations = new TreeMap<>();

  public static Annotated read(ClassNode node) {
    Annotated type = new Annotated();
    if (node.name == null) {
      return type;
    }
    node.accept(
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
            return type.add(descriptor);
          }

          @Override
          public void visitInnerClass(String inner, String outer, String simpleName, int access) {
            if (node.name.equals(outer)) {
              type.memberClasses.add(inner.replace('/', '.'));
            }
          }

          @Override
          public MethodVisitor visitMethod(
              int access, String method, String descriptor, String signature, String[] thrown) {
            return new MethodVisitor(api) {
              @Override
              public AnnotationVisitor visitAnnotation(String annotation, boolean visible) {
                String member = method + descriptor;
                return type.methods.computeIfAbsent(member, key -> new Annotated()).add(annotation);
              }
            };
          }
        });
    return type;
  }

  public boolean hasAny(Collection<String> wanted) {
    return !Collections.disjoint(annotations.keySet(), wanted);
  }

  public List<String> values(String annotation, Collection<String> elements) {
    Map<String, List<String>> given = annotations.getOrDefault(annotation, Collections.emptyMap());
    List<String> values = new ArrayList<>();
    for (String element : elements) {
      values.addAll(given.getOrDefault(element, Collections.emptyList()));
    }
    return values;
  }

  private AnnotationVisitor add(String descriptor) {
    String name = Type.getType(descriptor).getClassName();
    return new Values(annotations.computeIfAbsent(name, unused -> new HashMap<>()), null);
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

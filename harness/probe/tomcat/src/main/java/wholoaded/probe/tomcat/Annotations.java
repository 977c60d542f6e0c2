package wholoaded.probe.tomcat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** The annotations in a class file. Reflection would leave out those whose class is missing. */
final class Annotations extends ClassVisitor {
  /** By annotation of the class: the classes among its values. */
  private final Map<String, List<String>> ofClass = new HashMap<>();

  /** By annotation: the names of the fields and methods that have it. */
  private final Map<String, Set<String>> ofMembers = new TreeMap<>();

  /** A file that is absent or cannot be read has none. */
  Annotations(byte[] file) {
    super(Opcodes.ASM9);
    if (file != null && file.length > 8) {
      byte[] anyVersion = file.clone(); // ASM refuses a version that is newer than itself.
      anyVersion[7] = Opcodes.V1_8;
      try {
        new ClassReader(anyVersion).accept(this, ClassReader.SKIP_CODE);
      } catch (RuntimeException e) {
        ofClass.clear();
        ofMembers.clear();
      }
    }
  }

  List<String> classesIn(String annotation) {
    return ofClass.getOrDefault(annotation, Collections.emptyList());
  }

  Set<String> membersWith(String annotation) {
    return new TreeSet<>(ofMembers.getOrDefault(annotation, Collections.emptySet()));
  }

  @Override
  public AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
    List<String> classes = new ArrayList<>();
    ofClass.put(Type.getType(descriptor).getClassName(), classes);
    return new AnnotationVisitor(api) {
      @Override
      public AnnotationVisitor visitArray(String name) {
        return this;
      }

      @Override
      public void visit(String name, Object value) {
        if (value instanceof Type) {
          classes.add(((Type) value).getClassName());
        }
      }
    };
  }

  @Override
  public FieldVisitor visitField(
      int access, String name, String descriptor, String signature, Object value) {
    return new FieldVisitor(api) {
      @Override
      public AnnotationVisitor visitAnnotation(String annotation, boolean visible) {
        return add(annotation, name);
      }
    };
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    return new MethodVisitor(api) {
      @Override
      public AnnotationVisitor visitAnnotation(String annotation, boolean visible) {
        return add(annotation, name);
      }
    };
  }

  private AnnotationVisitor add(String descriptor, String member) {
    String annotation = Type.getType(descriptor).getClassName();
    ofMembers.computeIfAbsent(annotation, unused -> new TreeSet<>()).add(member);
    return null;
  }
}

package wholoaded.probe.tomcat;

import static java.util.Collections.singleton;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import wholoaded.probe.scan.index.Annotated;
import wholoaded.probe.scan.index.ClassFileReader;

/** The annotations in a class file. Reflection would leave out those whose class is missing. */
final class Annotations {
  private final ClassNode node;
  private final Annotated type;

  /** A file that is absent or cannot be read has none. */
  Annotations(byte[] file) {
    node = file == null ? new ClassNode() : read(file);
    type = Annotated.read(node);
  }

  private static ClassNode read(byte[] file) {
    try {
      ClassNode node = new ClassNode();
      ClassFileReader.visit(file, node);
      return node;
    } catch (RuntimeException e) {
      return new ClassNode();
    }
  }

  /** The value of that annotation of the class. */
  List<String> classesIn(String annotation) {
    return type.values(annotation, singleton("value"));
  }

  /** The names of the fields and methods that have it. */
  Set<String> membersWith(String annotation) {
    Set<String> names = new TreeSet<>();
    type.methods.forEach(
        (member, method) -> {
          if (method.hasAny(singleton(annotation))) {
            names.add(member.substring(0, member.indexOf('(')));
          }
        });
    for (FieldNode field : node.fields) {
      if (has(field.visibleAnnotations, annotation)) {
        names.add(field.name);
      }
    }
    return names;
  }

  private static boolean has(List<AnnotationNode> all, String name) {
    return all != null
        && all.stream().anyMatch(each -> Type.getType(each.desc).getClassName().equals(name));
  }
}

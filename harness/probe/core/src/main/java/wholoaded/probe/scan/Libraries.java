package wholoaded.probe.scan;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.json.JSONArray;
import org.json.JSONObject;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ModuleVisitor;
import org.objectweb.asm.Opcodes;
import wholoaded.probe.files.Root;
import wholoaded.probe.scan.index.ClassFile;
import wholoaded.probe.scan.index.ClassFileReader;
import wholoaded.probe.scan.index.Reference;
import wholoaded.probe.scan.index.Reference.Kind;
import wholoaded.probe.scan.link.View;

/** What each jar says of itself and of what it needs. The harness makes sense of it. */
final class Libraries {
  private Libraries() {}

  /** What a jar needs is read only if its location is among {@code faulty}. */
  static JSONArray describe(List<Root> roots, View view, Set<String> faulty) throws IOException {
    Map<String, Set<String>> probed = probedClasses(view, faulty);
    JSONArray libraries = new JSONArray();
    for (Root root : roots) {
      JSONObject library = new JSONObject().put("source", root.location);
      boolean isFaulty = faulty.stream().anyMatch(root::isAt);
      for (String path : root.resources()) {
        if (path.matches("META-INF/maven/[^/]+/[^/]+/pom\\.properties")) {
          library.append("pom_properties", root.text(path));
        } else if (isFaulty && path.matches("META-INF/maven/[^/]+/[^/]+/pom\\.xml")) {
          library.append("poms", root.text(path));
        } else if (isFaulty && path.endsWith("module-info.class")) {
          addRequires(library, root.read(path));
        }
      }
      if (isFaulty) {
        library.put("imports", root.bundleHeader("Import-Package"));
        library.put("probes", probed.getOrDefault(root.location, new TreeSet<>()));
      }
      libraries.put(library);
    }
    return libraries;
  }

  /** By source: the classes that its code has only the name of, as one that tests for them does. */
  private static Map<String, Set<String>> probedClasses(View view, Set<String> faulty) {
    Map<String, Set<String>> probed = new HashMap<>();
    for (ClassFile file : view.files) {
      if (!faulty.contains(file.source)) {
        continue;
      }
      for (Reference reference : file.references) {
        if (reference.kind == Kind.MENTION && !view.own.containsKey(reference.owner)) {
          probed.computeIfAbsent(file.source, unused -> new TreeSet<>()).add(reference.owner);
        }
      }
    }
    return probed;
  }

  private static void addRequires(JSONObject library, byte[] descriptor) {
    ModuleVisitor requires =
        new ModuleVisitor(Opcodes.ASM9) {
          @Override
          public void visitRequire(String module, int access, String version) {
            boolean isStatic = (access & Opcodes.ACC_STATIC_PHASE) != 0;
            library.append(isStatic ? "requires_static" : "requires", module);
          }
        };
    try {
      ClassFileReader.visit(
          descriptor,
          new ClassVisitor(Opcodes.ASM9) {
            @Override
            public ModuleVisitor visitModule(String name, int access, String version) {
              return requires;
            }
          });
    } catch (RuntimeException e) {
      return; // On a class path the JVM never reads it.
    }
  }
}

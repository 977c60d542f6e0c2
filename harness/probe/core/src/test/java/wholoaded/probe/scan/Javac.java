package wholoaded.probe.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compiles source text with the JDK that runs the tests. */
final class Javac {
  private static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();
  private static final StandardJavaFileManager FILES =
      COMPILER.getStandardFileManager(null, null, UTF_8);

  /** With one module, javac starts several times faster. The exports are for ModulesTest. */
  private static final List<String> OPTIONS =
      List.of(
          "-proc:none",
          "--limit-modules=java.base",
          "--add-exports=java.base/sun.security.x509=ALL-UNNAMED",
          "--add-exports=java.base/sun.net.util=ALL-UNNAMED");

  private Javac() {}

  /** The classes that {@code output} already holds are on the class path too. */
  static synchronized void compile(List<String> sources, Path output, Path classPath)
      throws IOException {
    Files.createDirectories(output);
    if (sources.isEmpty()) {
      return;
    }
    FILES.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(output));
    FILES.setLocationFromPaths(StandardLocation.CLASS_PATH, List.of(output, classPath));
    StringWriter messages = new StringWriter();
    List<Source> units = sources.stream().map(Source::new).toList();
    if (!COMPILER.getTask(messages, FILES, null, OPTIONS, null, units).call()) {
      throw new IllegalArgumentException("The test's own source does not compile:\n" + messages);
    }
  }

  private static final class Source extends SimpleJavaFileObject {
    private final String text;

    Source(String text) {
      super(URI.create("string:///Source.java"), Kind.SOURCE);
      this.text = text;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
      return text;
    }

    /** So that a source may hold any number of public classes. */
    @Override
    public boolean isNameCompatible(String name, JavaFileObject.Kind kind) {
      return !name.equals("module-info") && !name.equals("package-info");
    }
  }
}

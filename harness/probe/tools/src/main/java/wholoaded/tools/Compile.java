package wholoaded.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Method;
import javax.tools.ToolProvider;

/**
 * Runs javac for each line of its input, and answers with a line that has the status and what javac
 * said. A NUL separates the arguments, and the lines of the answer.
 */
public final class Compile {
  private Compile() {}

  public static void main(String[] unused) throws IOException, ReflectiveOperationException {
    // Only this entry writes to a Writer, and so in no platform's encoding.
    ClassLoader tools = ToolProvider.getSystemJavaCompiler().getClass().getClassLoader();
    Method javac =
        Class.forName("com.sun.tools.javac.Main", true, tools)
            .getMethod("compile", String[].class, PrintWriter.class);
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line; (line = in.readLine()) != null; ) {
      StringWriter said = new StringWriter();
      Object status = javac.invoke(null, line.split("\0"), new PrintWriter(said));
      String answer = status + " " + said.toString().replaceAll("\\R", "\0") + "\n";
      System.out.write(answer.getBytes(UTF_8));
      System.out.flush();
    }
  }
}

package wholoaded.probe.scan.index;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.objectweb.asm.Type;

/** The classes that descriptors name. An array stands for its elements. */
public final class Descriptors {
  private Descriptors() {}

  /** Of a field's or a method's descriptor. Throws a RuntimeException if it is damaged. */
  public static List<String> classesOf(String descriptor) {
    List<String> classes = new ArrayList<>();
    for (int i = 0; i < descriptor.length(); i++) {
      if (descriptor.charAt(i) == 'L') {
        int end = descriptor.indexOf(';', i);
        classes.add(descriptor.substring(i + 1, end).replace('/', '.'));
        i = end;
      } else if ("()[VZBCSIJFD".indexOf(descriptor.charAt(i)) < 0) {
        throw new IllegalArgumentException("Not a descriptor: " + descriptor);
      }
    }
    return classes;
  }

  /** A field as a {@link Reference#member}. In Java 8's bytecode, + would copy it several times. */
  public static String field(String name, String descriptor) {
    return name.concat(":").concat(descriptor);
  }

  /** The same for a method. */
  static String method(String name, String descriptor) {
    return name.concat(descriptor);
  }

  /** Of a {@link Reference#member}. A damaged one names none; the JVM refuses its class. */
  public static List<String> classesOfMember(String member) {
    int start = member.contains("(") ? member.lastIndexOf('(') : member.lastIndexOf(':') + 1;
    try {
      return classesOf(member.substring(start));
    } catch (RuntimeException e) {
      return Collections.emptyList();
    }
  }

  /** Whether a text reads like {@code com.acme.Json}: a package in lower case, and then a class. */
  public static boolean looksLikeAClass(String text) {
    int dot = text.lastIndexOf('.');
    if (dot < 1 || dot == text.length() - 1) {
      return false;
    }
    return Character.isLowerCase(text.charAt(0))
        && Character.isUpperCase(text.charAt(dot + 1))
        && text.chars().allMatch(each -> each == '.' || Character.isJavaIdentifierPart(each));
  }

  public static String packageOf(String name) {
    return name.substring(0, Math.max(0, name.lastIndexOf('.')));
  }

  /** {@code put(Ljava/lang/String;[I)V} as {@code put(java.lang.String, int[]): void}. */
  public static String readable(String member) {
    if (!member.contains("(") && !member.contains(":")) {
      return member; // Reflection has only the name.
    }
    try {
      if (!member.contains("(")) {
        int colon = member.lastIndexOf(':');
        String type = Type.getType(member.substring(colon + 1)).getClassName();
        return member.substring(0, colon) + ": " + type;
      }
      int start = member.lastIndexOf('(');
      Type method = Type.getMethodType(member.substring(start));
      String parameters =
          Arrays.stream(method.getArgumentTypes())
              .map(Type::getClassName)
              .collect(Collectors.joining(", ", "(", ")"));
      return member.substring(0, start) + parameters + ": " + method.getReturnType().getClassName();
    } catch (RuntimeException | AssertionError e) {
      return member; // From a damaged class file.
    }
  }
}

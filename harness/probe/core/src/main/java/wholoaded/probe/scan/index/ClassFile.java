package wholoaded.probe.scan.index;

import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;

/**
 * What a class file declares and uses. Reflection would fail on any missing type instead. A {@link
 * ClassFileReader} or an index fills it in.
 */
public final class ClassFile {
  public final String name;
  public final String source;

  public Members members;
  public List<String> abstractMethods;
  public List<String> defaultMethods;
  public List<String> finalMethods;
  public List<String> supertypes;

  /** The classes in its annotations and in the descriptors of its members. */
  public List<String> declared;

  /** What its code names, each once, but for those of its own members that cannot fail. */
  public List<Reference> references;

  /** Of a class that is not the unit's own: the deprecated methods that do nothing but throw. */
  public List<String> withdrawn = Collections.emptyList();

  /** As the JVM has them. Reflection gives a nested class's flags as the source had them. */
  public int access;

  /** The class whose nest it says it is in, which may be itself. */
  public String nestHost;

  public List<String> nestMembers;

  public boolean isSealed;

  /** Nothing was seen in it that the JVM would refuse, such as a wrong name or version. */
  public boolean isSound;

  /** Whether any of its methods {@link Code#isReflective is}. */
  public boolean isReflective;

  public long checksum;

  /** The {@link Failures} that any of its methods gets over. */
  public int caughtAnywhere;

  /** Each with the classes in its arrays. */
  public Map<String, List<String>> annotations;

  public List<String> memberAnnotations;

  /** Gives {@link #methods}. Most classes have no fault and are not reached, and never need it. */
  Supplier<Map<String, Code>> code;

  private Map<String, Code> methods;

  private List<String> overridable;

  public ClassFile(String name, String source) {
    this.name = name;
    this.source = source;
  }

  /** By {@link Reference#member}. */
  public synchronized Map<String, Code> methods() {
    if (methods == null) {
      methods = code.get();
    }
    return methods;
  }

  /** The methods that a subclass can override, in the order of their names. */
  public synchronized List<String> overridable() {
    if (overridable == null) {
      int fixed = Modifier.STATIC | Modifier.PRIVATE | Modifier.FINAL;
      overridable = members.names();
      overridable.removeIf(
          each -> each.indexOf('(') < 0 || each.startsWith("<") || (accessOf(each) & fixed) != 0);
      Collections.sort(overridable);
    }
    return overridable;
  }

  /** Gives each method that has this reference, and each position at which it has it. */
  public void forEachUse(Reference reference, ObjIntConsumer<Code> action) {
    for (Code method : methods().values()) {
      for (int i = 0; i < method.references.size(); i++) {
        if (method.references.get(i) == reference) {
          action.accept(method, i);
        }
      }
    }
  }

  /** Whether it declares a member such as {@code run(I)V} or {@code size:I}. */
  public boolean declares(String member) {
    return members.has(member);
  }

  /** The access flags of a member, or zero if it does not declare that. */
  public int accessOf(String member) {
    return members.flagsOf(member);
  }

  /** The superclass's name. */
  public String parent() {
    return supertypes.isEmpty() ? "" : supertypes.get(0);
  }

  /** The classes that it extends, and that its code links to. */
  public Set<String> uses() {
    Set<String> names = new HashSet<>(supertypes);
    for (Reference reference : references) {
      if (reference.kind != Reference.Kind.MENTION) {
        names.add(reference.owner);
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
}

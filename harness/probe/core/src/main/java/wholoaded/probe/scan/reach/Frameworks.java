package wholoaded.probe.scan.reach;

import static wholoaded.probe.scan.reach.Conventions.texts;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.json.JSONObject;
import wholoaded.probe.scan.EntryPoints;
import wholoaded.probe.scan.index.Annotated;
import wholoaded.probe.scan.index.ClassFile;
import wholoaded.probe.scan.index.Code;
import wholoaded.probe.scan.link.Bodies;
import wholoaded.probe.scan.link.View;
import wholoaded.probe.scan.reach.Step.Way;

/** What frameworks make and call for its annotations, by the {@link Conventions}. */
public final class Frameworks {
  private static final List<String> VALUE = Collections.singletonList("value");

  /** The classes of the lists that the application switches on. */
  final Set<String> applied = new TreeSet<>();

  private final View view;
  private final Conventions conventions;
  private final Bodies bodies;
  private final Settings settings;
  private final Map<ClassFile, Annotated> annotations = new HashMap<>();

  /** The classes whose conditions are being decided, which may refer to each other. */
  private final Set<ClassFile> deciding = new HashSet<>();

  /** By annotation, the conditions that it stands for. */
  private final Map<String, List<JSONObject>> conditions = new HashMap<>();

  public Frameworks(View view, Conventions conventions, Bodies bodies, Settings settings) {
    this.view = view;
    this.conventions = conventions;
    this.bodies = bodies;
    this.settings = settings;
  }

  /** Takes in the lists that an annotation of the application's own has its framework read. */
  public void apply(List<ClassList> lists, EntryPoints entries) {
    for (ClassList list : lists) {
      Set<String> excluded = new HashSet<>(settings.valuesOf(list.form.optString("excluded_in")));
      boolean isOn = false;
      for (String annotation : texts(list.form, "read_for")) {
        for (ClassFile file : view.files) {
          if (file.hasAnnotation(annotation) && entries.isOwn(file)) {
            isOn = true;
            excluded.addAll(of(file).values(annotation, texts(list.form, "excluded_by")));
          }
        }
      }
      list.isApplied = isOn && list.isRead;
      for (String name : list.names) {
        if (list.isApplied && !excluded.contains(name)) {
          applied.add(name);
          texts(list.form, "calls").forEach(method -> entries.addMethod(name, method));
        }
      }
    }
  }

  /** How surely a framework takes up the class, by its conditions. Null if one of them fails. */
  public Way wayTo(ClassFile file) {
    boolean hasConditions = file.annotations.keySet().stream().anyMatch(this::isACondition);
    Way own = hasConditions ? wayTo(of(file)) : Way.ALWAYS;
    ClassFile outer = view.own.get(file.name.substring(0, Math.max(file.name.lastIndexOf('$'), 0)));
    Way around = outer == null ? Way.ALWAYS : wayTo(outer);
    return own == null || around == null ? null : own.orWeaker(around);
  }

  /** The same for a method. */
  public Way wayTo(Code method) {
    boolean hasConditions = method.owner.memberAnnotations.stream().anyMatch(this::isACondition);
    return hasConditions ? wayTo(of(method)) : Way.ALWAYS;
  }

  boolean isCalled(Code method) {
    return !Collections.disjoint(method.owner.memberAnnotations, conventions.calls)
        && of(method).hasAny(conventions.calls);
  }

  /** Whether a framework is seen to have a hand in the class. */
  boolean isManaged(ClassFile file) {
    return !Collections.disjoint(file.memberAnnotations, conventions.calls)
        || !Collections.disjoint(file.annotations.keySet(), conventions.holds);
  }

  /** The classes that a framework makes along with this one. */
  List<String> madeWith(ClassFile file) {
    List<String> made = new ArrayList<>(0);
    addMade(file, made, new HashSet<>());
    if (withMetaAnnotations(file).stream().anyMatch(conventions.holds::contains)) {
      for (String name : of(file).memberClasses) {
        ClassFile member = view.own.get(name);
        if (member != null && isManaged(member)) {
          made.add(name);
        }
      }
    }
    return made;
  }

  /** An annotation may stand for those that it has itself. */
  private void addMade(ClassFile file, List<String> made, Set<ClassFile> met) {
    for (String name : new TreeSet<>(file.annotations.keySet())) {
      ClassFile annotation = view.own.get(name);
      if (conventions.makes.contains(name)) {
        made.addAll(of(file).values(name, VALUE));
      } else if (annotation != null && met.add(annotation)) {
        addMade(annotation, made, met);
      }
    }
  }

  private Set<String> withMetaAnnotations(ClassFile file) {
    Set<String> names = new HashSet<>(file.annotations.keySet());
    for (String name : file.annotations.keySet()) {
      if (view.own.containsKey(name)) {
        names.addAll(view.own.get(name).annotations.keySet());
      }
    }
    return names;
  }

  private Way wayTo(Annotated element) {
    Way way = Way.ALWAYS;
    for (String annotation : element.annotations.keySet()) {
      for (JSONObject condition : conditionsOf(annotation)) {
        List<String> values = element.values(annotation, texts(condition, "elements"));
        if (condition.isNull("when") || values.contains(condition.getString("when"))) {
          Way allowed = wayBy(condition, values);
          if (allowed == null) {
            return null;
          }
          way = way.orWeaker(allowed);
          break;
        }
      }
    }
    return way;
  }

  private Way wayBy(JSONObject condition, List<String> values) {
    List<String> names =
        texts(condition, "classes").isEmpty() && condition.isNull("when")
            ? values
            : texts(condition, "classes");
    if (texts(condition, "unless").stream().anyMatch(this::loads)) {
      return null;
    }
    switch (condition.getString("test")) {
      case "present":
        return names.stream().allMatch(this::loads) ? Way.ALWAYS : null;
      case "absent":
        return names.stream().noneMatch(this::loads) ? Way.ALWAYS : null;
      case "set":
        return settings.hasKeyWithAll(values) ? Way.DOUBTED : null;
      case "holds":
        return Way.SOMETIMES;
      default:
        return names.stream().allMatch(this::loads) ? wayToAll(names) : null;
    }
  }

  /**
   * A condition on a class that the framework makes itself holds where that one's conditions do.
   */
  private Way wayToAll(List<String> names) {
    ClassFile file = names.size() == 1 ? view.own.get(names.get(0)) : null;
    if (file == null || !applied.contains(file.name) || !deciding.add(file)) {
      return Way.DOUBTED;
    }
    Way way = wayTo(file);
    deciding.remove(file);
    return way == null ? Way.DOUBTED : way.orWeaker(Way.SOMETIMES);
  }

  private boolean loads(String name) {
    return view.type(name) != null;
  }

  private boolean isACondition(String annotation) {
    return !conditionsOf(annotation).isEmpty();
  }

  private List<JSONObject> conditionsOf(String annotation) {
    return conditions.computeIfAbsent(
        annotation,
        unused -> {
          List<JSONObject> fitting = new ArrayList<>(conventions.conditions);
          fitting.removeIf(each -> !Pattern.matches(each.getString("annotation"), annotation));
          return fitting;
        });
  }

  private Annotated of(ClassFile file) {
    return annotations.computeIfAbsent(
        file, unused -> Annotated.read(bodies.of(file, member -> true)));
  }

  private Annotated of(Code method) {
    return of(method.owner).methods.getOrDefault(method.member, Annotated.NONE);
  }
}

package wholoaded.probe.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.Spliterator;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import wholoaded.probe.files.Bytes;
import wholoaded.probe.files.Jdk;

/** The ways of asking a unit for a name. */
public final class Questions {
  private static final int MOST_PROVIDERS = 10_000;

  private Questions() {}

  /** Returns a class, a URL, a list of answers, or null for a miss that throws nothing. */
  public static Object ask(Unit unit, String name, String via) throws Exception {
    switch (via) {
      case "load":
        return unit.load(name);
      case "for-name":
        return fromInside(unit, name, unit.loader());
      case "context":
        return fromInside(unit, name, unit.contextLoader());
      case "resource":
        return unit.resource(name);
      case "resources":
        return unit.resources(name);
      case "service":
        return providers(unit, name);
      case "outside":
        return unit.loader().loadClass(name);
      case "outside-for-name":
        return Class.forName(name, false, unit.loader());
      case "outside-resource":
        return unit.loader().getResource(name);
      case "outside-resources":
        return Collections.list(unit.loader().getResources(name));
      case "initialize":
        return Class.forName(name, true, unit.loader());
      case "reflect":
        return reflect(unit.load(name));
      case "loaded":
        return Internals.findLoaded(unit.loader(), name);
      default:
        throw new BadRequest("There is no way of asking called " + via + ".");
    }
  }

  /** Loads every type in the class's signatures and verifies it, but does not initialize it. */
  public static Class<?> reflect(Class<?> type) {
    type.getDeclaredConstructors();
    type.getDeclaredMethods();
    type.getDeclaredFields();
    return type;
  }

  @SuppressWarnings("unchecked")
  private static Object fromInside(Unit unit, String name, ClassLoader through) throws Exception {
    if (!unit.readsCallStack()) {
      return Class.forName(name, false, through);
    }
    Object insider = insiderOf(unit).getConstructor().newInstance();
    return ((BiFunction<String, ClassLoader, Object>) insider).apply(name, through);
  }

  /** A class of the unit's own loader, which stands for its code. */
  public static synchronized Class<?> insiderOf(Unit unit) throws Exception {
    Class<?> insider = Internals.findLoaded(unit.loader(), Insider.class.getName());
    if (insider != null) {
      return insider;
    }
    byte[] bytes = Bytes.of(Insider.class.getResource("Insider.class"));
    return Internals.define(unit.loader(), Insider.class.getName(), bytes);
  }

  /** The class of each provider, or the error it gives. None is initialized. */
  private static List<Object> providers(Unit unit, String service) throws Exception {
    ServiceLoader<?> loader = unit.serviceLoader(unit.load(service));
    if (Jdk.RELEASE == 8) {
      return listedProviders((ClassLoader) Reflection.field(loader, "loader"), service);
    }
    Method providerType = Class.forName("java.util.ServiceLoader$Provider").getMethod("type");
    Spliterator<?> providers =
        ((Stream<?>) ServiceLoader.class.getMethod("stream").invoke(loader)).spliterator();
    List<Object> found = new ArrayList<>();
    Object[] next = new Object[1];
    while (found.size() < MOST_PROVIDERS) {
      try {
        if (!providers.tryAdvance(provider -> next[0] = provider)) {
          break;
        }
        found.add(providerType.invoke(next[0]));
      } catch (ServiceConfigurationError | LinkageError e) {
        found.add(e);
      }
    }
    return found;
  }

  /** Java 8's ServiceLoader can only instantiate, so its steps are taken up to that point. */
  private static List<Object> listedProviders(ClassLoader loader, String service)
      throws IOException, ClassNotFoundException {
    Set<String> names = new LinkedHashSet<>();
    for (URL list : Collections.list(loader.getResources("META-INF/services/" + service))) {
      for (String line : new String(Bytes.of(list), UTF_8).split("\\R")) {
        names.add(line.replaceFirst("#.*", "").trim());
      }
    }
    names.remove("");
    List<Object> found = new ArrayList<>();
    for (String name : names) {
      try {
        Class<?> provider = Class.forName(name, false, loader);
        boolean fits = loader.loadClass(service).isAssignableFrom(provider);
        found.add(fits ? provider : new ServiceConfigurationError(name + " not a subtype"));
      } catch (ClassNotFoundException e) {
        found.add(new ServiceConfigurationError("Provider " + name + " not found"));
      } catch (LinkageError e) {
        found.add(e);
      }
    }
    return found;
  }
}

package wholoaded.probe.datax;

import wholoaded.probe.inspect.Unit;

/** A plugin whose loader DataX's {@link Registry} makes and keeps, as in a job. */
final class RegisteredPlugin implements Unit {
  private final String name;

  RegisteredPlugin(String name) {
    this.name = name;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public synchronized ClassLoader loader() throws ReflectiveOperationException {
    return (ClassLoader) Registry.lookUp("getJarLoader", name);
  }

  @Override
  public ClassLoader loaderIfReady() {
    return (ClassLoader) Registry.cache().get("plugin." + name.replace('/', '.'));
  }
}

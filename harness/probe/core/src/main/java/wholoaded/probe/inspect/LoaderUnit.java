package wholoaded.probe.inspect;

/** A loader asked directly. */
public final class LoaderUnit implements Unit {
  private final String name;
  private final ClassLoader loader;
  private final Object key;

  public LoaderUnit(String name, ClassLoader loader, Object key) {
    this.name = name;
    this.loader = loader;
    this.key = key;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public ClassLoader loader() {
    return loader;
  }

  @Override
  public Object key() {
    return key;
  }

  @Override
  public ClassLoader contextLoader() {
    return Thread.currentThread().getContextClassLoader();
  }
}

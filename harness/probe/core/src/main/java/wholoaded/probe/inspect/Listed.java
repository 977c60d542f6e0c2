package wholoaded.probe.inspect;

import java.net.URL;

/** A file or folder that a runtime has listed by its URL. It is told by its path and its source. */
public final class Listed {
  public final URL url;
  public final String path;

  public Listed(URL url) {
    this.url = url;
    path = url.getPath().replaceFirst("^/", "");
  }
}

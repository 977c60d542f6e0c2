package wholoaded.probe.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.jar.Attributes;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** One entry of a search path: a folder, a jar, or a folder inside a jar. It reads on its own. */
public final class Root {
  private static final String VERSIONS = "META-INF/versions/";

  /** A path, with {@code !/} for each archive that it enters. */
  public final String location;

  /** Why this cannot be read, or null. An unreadable root holds nothing. */
  public final String problem;

  private final File folder;
  private final ZipFile zip;
  private final String prefix;
  private final Callable<byte[]> content;
  private Set<String> classes;
  private Attributes manifest;
  private String mainSection;
  private TreeSet<Integer> releases;
  private List<String> resources;

  Root(String location, File folder, ZipFile zip, String prefix, String problem) {
    this(location, folder, zip, prefix, problem, null);
  }

  Root(String location, ZipFile zip, Callable<byte[]> content) {
    this(location, null, zip, "", null, content);
  }

  private Root(
      String location,
      File folder,
      ZipFile zip,
      String prefix,
      String problem,
      Callable<byte[]> content) {
    this.content = content;
    this.location = location;
    this.folder = folder;
    this.zip = zip;
    this.prefix = prefix;
    this.problem = problem;
  }

  /** Whether it is a whole jar, and not a folder. */
  public boolean isJar() {
    return content != null;
  }

  /** The bytes of such a jar. */
  public byte[] content() throws Exception {
    return content.call();
  }

  /** Whether this archive holds such a file deflated. Gradle marks mere folders so too. */
  public boolean isCompressed(String entry) {
    ZipEntry found = zip == null ? null : zip.getEntry(prefix + entry);
    return found != null && !found.isDirectory() && found.getMethod() != ZipEntry.STORED;
  }

  /** Whether a copy from such a jar has the checksum that the jar lists for it. */
  public boolean isIntact(Copy copy, String entry) {
    String folder = copy.source.substring(location.length()).replace("!/", "");
    ZipEntry listed = zip.getEntry(folder.isEmpty() ? entry : folder + "/" + entry);
    return (int) listed.getCrc() == (int) Bytes.checksum(copy.bytes);
  }

  /** The file's content, or null if there is none or it is damaged. */
  public byte[] read(String entry) {
    try {
      if (zip != null) {
        ZipEntry found = zip.getEntry(prefix + entry);
        return found == null || found.isDirectory() ? null : Bytes.of(zip.getInputStream(found));
      }
      File file = new File(folder, entry);
      boolean present = folder != null && !entry.contains("../") && file.isFile();
      return present ? Files.readAllBytes(file.toPath()) : null;
    } catch (IOException e) {
      return null; // The runtime meets the same damage, and its error is the answer.
    }
  }

  /** The same as UTF-8, or the empty text. */
  public String text(String entry) {
    byte[] bytes = read(entry);
    return bytes == null ? "" : new String(bytes, UTF_8);
  }

  /** Whether that folder is there in its own right. A zip may hold its files and not list it. */
  public boolean listsFolder(String path) {
    return zip == null
        ? new File(folder, path).isDirectory()
        : zip.getEntry(prefix + path + "/") != null;
  }

  /** Every file below a folder of this root, by its path from the root. */
  public List<String> entries(String below) throws IOException {
    if (zip != null) {
      return zip.stream()
          .filter(entry -> !entry.isDirectory() && entry.getName().startsWith(prefix + below))
          .map(entry -> entry.getName().substring(prefix.length()))
          .collect(Collectors.toList());
    }
    if (folder == null || !new File(folder, below).isDirectory()) {
      return Collections.emptyList();
    }
    try (Stream<Path> files = Files.walk(new File(folder, below).toPath())) {
      return files
          .filter(Files::isRegularFile)
          .map(file -> folder.toPath().relativize(file).toString().replace(File.separator, "/"))
          .collect(Collectors.toList());
    }
  }

  /** The names of the classes here that the running JDK could be given. */
  public synchronized Set<String> classes() throws IOException {
    if (classes != null) {
      return classes;
    }
    Set<String> names = new HashSet<>();
    for (String entry : entries("")) {
      String[] parts = entry.startsWith(VERSIONS) ? entry.split("/", 4) : new String[0];
      boolean versioned =
          parts.length == 4
              && parts[2].matches("[0-9]{1,4}")
              && honours(Integer.parseInt(parts[2]));
      String path = versioned ? parts[3] : entry;
      if (isClass(path)) {
        names.add(path.substring(0, path.length() - 6).replace('/', '.'));
      }
    }
    classes = names;
    return names;
  }

  /** A dash in a folder's name rules out WEB-INF and the like. A class's own name may have one. */
  private static boolean isClass(String path) {
    return path.endsWith(".class")
        && path.indexOf('.') == path.length() - ".class".length()
        && path.lastIndexOf('-', path.lastIndexOf('/')) < 0
        && !path.endsWith("module-info.class")
        && !path.endsWith("package-info.class");
  }

  /** The paths of all that is here but the classes, in name order. */
  public synchronized List<String> resources() throws IOException {
    if (resources == null) {
      resources = new ArrayList<>(entries(""));
      resources.removeIf(path -> path.endsWith(".class") && !path.endsWith("module-info.class"));
      Collections.sort(resources);
    }
    return resources;
  }

  /** Whether a {@link Copy#source} is this root or one of its multi-release folders. */
  public boolean isAt(String source) {
    return source.startsWith(location)
        && (source.length() == location.length() || source.startsWith(below(VERSIONS)));
  }

  /** The location of the folder that this lies in. */
  public String folderName() {
    return location.substring(0, location.lastIndexOf('/') + 1);
  }

  /** The copies of an entry here: the highest multi-release folder first, the plain one last. */
  public List<Copy> copies(String entry) throws IOException {
    List<Copy> copies = new ArrayList<>();
    for (int release : releases().descendingSet()) {
      byte[] bytes = read(VERSIONS + release + "/" + entry);
      if (bytes != null) {
        boolean eligible = honours(release) && !entry.startsWith("META-INF/");
        copies.add(new Copy(location, below(VERSIONS + release), eligible, bytes));
      }
    }
    byte[] bytes = read(entry);
    if (bytes != null) {
      copies.add(new Copy(location, location, true, bytes));
    }
    copies.sort((a, b) -> Boolean.compare(b.eligible, a.eligible));
    return copies;
  }

  /** Whether the manifest and the running JDK allow that multi-release folder. */
  public boolean honours(int release) {
    return Jdk.RELEASE > 8
        && release <= Jdk.RELEASE
        && "true".equalsIgnoreCase(header("Multi-Release"));
  }

  /** A main attribute of the manifest, or the empty text. */
  public synchronized String header(String name) {
    if (manifest == null) {
      byte[] bytes = read("META-INF/MANIFEST.MF");
      try {
        manifest =
            new Manifest(new ByteArrayInputStream(bytes == null ? new byte[0] : bytes))
                .getMainAttributes();
      } catch (IOException e) {
        manifest = new Attributes();
      }
    }
    return manifest.getValue(name) == null ? "" : manifest.getValue(name).trim();
  }

  /** The same as OSGi frameworks read it: they take overlong lines, and a last one with no end. */
  public synchronized String bundleHeader(String name) {
    if (mainSection == null) {
      byte[] bytes = read("META-INF/MANIFEST.MF");
      // A line may be wrapped in the middle of a character, so lines are joined before decoding.
      String raw = bytes == null ? "" : new String(bytes, ISO_8859_1).replaceAll("\r\n?", "\n");
      String joined = raw.split("\n\n", 2)[0].replace("\n ", "");
      mainSection = new String(joined.getBytes(ISO_8859_1), UTF_8);
    }
    Matcher header = Pattern.compile("(?imd)^" + name + " *:(.*)").matcher(mainSection);
    return header.find() ? header.group(1).trim() : "";
  }

  private synchronized TreeSet<Integer> releases() throws IOException {
    if (releases == null) {
      releases = new TreeSet<>();
      for (String entry : entries(VERSIONS)) {
        String name = entry.split("/")[2];
        if (name.matches("[0-9]{1,4}")) {
          releases.add(Integer.parseInt(name));
        }
      }
    }
    return releases;
  }

  /** The location of a path in this root. */
  public String below(String path) {
    return location + (zip != null && prefix.isEmpty() ? "!/" : "/") + path;
  }

  /** The folder at that path, which may hold nothing. */
  Root folder(String path) {
    return new Root(
        below(path),
        folder == null ? null : new File(folder, path),
        zip,
        prefix + path + "/",
        null);
  }
}

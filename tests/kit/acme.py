"""A small world of libraries with Maven coordinates, for the tests of advice and of `fix`.

The program calls the client, which needs codec 2.0, which needs text.
"""

from applications import Applications
from programs import jar

MAIN = "public class Main { public static void main(String[] arguments) throws Exception { %s } }"
SOURCES = {
    "shop.Main": MAIN % "com.acme.client.Client.send();",
    "binds.Main": MAIN % 'Class.forName("javax.xml.bind.JAXBContext");',
    "pries.Main": MAIN % 'String.class.getDeclaredField("value").setAccessible(true);',
    "com.acme.client.Client": """public class Client { public static void send() {
        com.acme.codec.Codec.encode(); com.acme.codec.tables.Table.read(); } }""",
    "com.acme.codec.Codec": """public class Codec {
        public static void encode() { com.acme.text.Text.trim(); } }""",
    "com.acme.reader.Shop$Job": """public class Shop$Job {
        public void init() { com.acme.codec.Codec.encode(); } }""",
    "com.acme.reader.Shop$Task": "public class Shop$Task {}",
    "com.acme.codec.tables.Table": "public class Table { public static void read() {} }",
    "com.acme.text.Text": "public class Text { public static void trim() {} }",
}
EARLIER = {
    "com.acme.codec.Codec": "public class Codec {}",
    "com.acme.text.Text": """public class Text {
        public static void trim() { throw new IllegalStateException(); } }""",
}
NEEDS = {"client:1.0": "codec:2.0", "codec:2.0": "text:1.0", "codec:2.1": "text:1.0"}
HEALTHY = ("client:1.0", "codec:2.0", "text:1.0")


class Acme:
    """A library is written NAME:VERSION. Codec 1.0 and 3.0 lack what the client calls."""

    def __init__(self, tmp_path_factory):
        self._build = Applications(tmp_path_factory, SOURCES, EARLIER)

    def __call__(self, *libraries, main="shop.Main"):
        """The class path of a program with these libraries."""
        program = self._build(main, {})
        return [*program, *(self.jar(each, program[0].parent) for each in libraries)]

    def jar(self, library, folder):
        name, version = library.split(":")
        content = self._build.content(each for each in SOURCES if f".{name}." in each)
        if library in ("codec:1.0", "codec:3.0"):
            content |= self._build.earlier("com.acme.codec.Codec")
        if library == "text:0.1":  # It links, and then throws.
            content |= self._build.earlier("com.acme.text.Text")
        if library == "text:9.0":  # Built for Java 99.
            content = {path: each[:6] + b"\0\x8f" + each[8:] for path, each in content.items()}
        about = f"META-INF/maven/com.acme/{name}/pom"
        content[f"{about}.xml"] = pom(library).encode()
        content[f"{about}.properties"] = (
            f"groupId=com.acme\r\nartifactId={name}\r\nversion={version}\r\n".encode()
        )
        return jar(folder / f"{name}-{version}.jar", content)


def pom(library):
    needs = f"<dependency>{_named(NEEDS[library])}</dependency>" if library in NEEDS else ""
    head = f"<modelVersion>4.0.0</modelVersion>{_named(library)}"
    return f"<project>{head}<dependencies>{needs}</dependencies></project>"


def _named(library):
    name, version = library.split(":")
    return f"<groupId>com.acme</groupId><artifactId>{name}</artifactId><version>{version}</version>"

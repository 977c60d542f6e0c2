package wholoaded.probe.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Descriptors are read as XML, and nothing that they point to is opened. */
class XmlTest {
  @Test
  void findsElementsAtAnyDepthInTheirOrder() throws IOException {
    Xml root = parse("<a><c>1</c><b><a>2</a></b><d>no</d><c>3</c></a>");
    assertEquals(List.of("1", "2", "3"), texts(root, "a", "c"));
  }

  @Test
  void commentsHoldNothing() throws IOException {
    Xml root = parse("<a><!-- <b>old.Name</b> --><b>new.<!-- note -->Name</b></a>");
    assertEquals(List.of("new.Name"), texts(root, "b"));
  }

  @Test
  void textIsDecodedAndTrimmed() throws IOException {
    assertEquals("p.A$B&<c>", parse("<a>\n  p.A&#36;B&amp;<![CDATA[<c>]]>\n</a>").text());
  }

  @Test
  void attributeIsTrimmedOrEmpty() throws IOException {
    Xml root = parse("<a class=' p.A '/>");
    assertEquals("p.A", root.attribute("class"));
    assertEquals("", root.attribute("absent"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<a xmlns='urn:x'><b>1</b></a>",
        "<x:a xmlns:x='urn:x'><x:b>1</x:b></x:a>",
        "<undeclared:a><b>1</b></undeclared:a>"
      })
  void namespacesAreIgnored(String document) throws IOException {
    Xml root = parse(document);
    assertEquals("a", root.name());
    assertEquals(List.of("1"), texts(root, "b"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void byteOrderMarkGivesTheEncoding(String encoding) throws IOException {
    assertEquals("é", Xml.parse("\uFEFF<a>é</a>".getBytes(encoding)).text());
  }

  @Test
  void declarationGivesTheEncoding() throws IOException {
    String document = "<?xml version='1.0' encoding='ISO-8859-1'?><a>é</a>";
    assertEquals("é", Xml.parse(document.getBytes(ISO_8859_1)).text());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "plain text",
        "<a><b></a>",
        "<a/><a/>",
        "<a>&unknown;</a>",
        "<?xml version='1.0' encoding='unknown'?><a/>"
      })
  void malformedDocumentThrows(String document) {
    assertThrows(IOException.class, () -> parse(document));
  }

  @Test
  void internalEntityIsExpanded() throws IOException {
    assertEquals("p.A", parse("<!DOCTYPE a [<!ENTITY name 'p.A'>]><a>&name;</a>").text());
  }

  @Test
  void externalEntityIsNotRead(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("entity.txt"), "from the file");
    String document = "<!DOCTYPE a [<!ENTITY e SYSTEM '%s'>]><a>&e;</a>";
    assertEquals("", parse(document.formatted(file.toUri())).text());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<!DOCTYPE a SYSTEM 'ADDRESS'><a/>",
        "<!DOCTYPE a PUBLIC '-//Sample//DTD Sample//EN' 'ADDRESS'><a/>",
        "<!DOCTYPE a [<!ENTITY % more SYSTEM 'ADDRESS'> %more;]><a/>"
      })
  void externalDtdIsNotRead(String document, @TempDir Path folder) throws IOException {
    Path dtd = Files.writeString(folder.resolve("a.dtd"), "<!ATTLIST a from CDATA 'the DTD'>");
    assertEquals("", parse(document.replace("ADDRESS", dtd.toUri().toString())).attribute("from"));
  }

  private static Xml parse(String document) throws IOException {
    return Xml.parse(document.getBytes(UTF_8));
  }

  private static List<String> texts(Xml root, String... names) {
    return root.all(names).stream().map(Xml::text).toList();
  }
}

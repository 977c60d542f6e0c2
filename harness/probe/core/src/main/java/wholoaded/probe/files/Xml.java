package wholoaded.probe.files;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** An element of a descriptor. Names are without their prefix, and nothing is fetched. */
public final class Xml {
  /** By name, since a search would find, and run, a parser among the user's jars. */
  private static final String JDK_PARSER =
      "com.sun.org.apache.xerces.internal.jaxp.DocumentBuilderFactoryImpl";

  private final Element element;

  private Xml(Element element) {
    this.element = element;
  }

  /** The root element. Throws if the document is not well-formed. */
  public static Xml parse(byte[] document) throws IOException {
    try {
      DocumentBuilder parser =
          DocumentBuilderFactory.newInstance(JDK_PARSER, Jdk.BOOTSTRAP_VIEW).newDocumentBuilder();
      parser.setEntityResolver((name, address) -> new InputSource(new StringReader("")));
      parser.setErrorHandler(new DefaultHandler()); // The default one prints.
      return new Xml(parser.parse(new ByteArrayInputStream(document)).getDocumentElement());
    } catch (ParserConfigurationException | SAXException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  public String name() {
    return element.getTagName().substring(element.getTagName().indexOf(':') + 1);
  }

  /** The value, or the empty text. */
  public String attribute(String name) {
    return element.getAttribute(name).trim();
  }

  public String text() {
    return element.getTextContent().trim();
  }

  /** The elements of these names at any depth below this one, in the document's order. */
  public List<Xml> all(String... names) {
    List<Xml> found = new ArrayList<>();
    NodeList below = element.getElementsByTagName("*");
    for (int i = 0, count = below.getLength(); i < count; i++) {
      Xml each = new Xml((Element) below.item(i));
      if (Arrays.asList(names).contains(each.name())) {
        found.add(each);
      }
    }
    return found;
  }
}

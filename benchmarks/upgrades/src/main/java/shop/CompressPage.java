package shop;

import jakarta.servlet.annotation.WebServlet;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;

@WebServlet("/items")
public class CompressPage extends Page {
  @Override
  Object text(String stock) throws Exception {
    var factory = new CompressorStreamFactory();
    var packed = new ByteArrayOutputStream();
    try (var out = factory.createCompressorOutputStream("gz", packed)) {
      out.write("teapot".getBytes());
    }
    var bytes = new ByteArrayInputStream(packed.toByteArray());
    return new String(factory.createCompressorInputStream(bytes).readAllBytes());
  }
}

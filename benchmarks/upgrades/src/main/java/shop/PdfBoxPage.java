package shop;

import jakarta.servlet.annotation.WebServlet;
import java.io.OutputStream;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;

@WebServlet("/items")
public class PdfBoxPage extends Page {
  @Override
  Object text(String stock) throws Exception {
    try (var document = new PDDocument()) {
      document.addPage(new PDPage());
      document.getDocumentInformation().setTitle("teapot");
      document.save(OutputStream.nullOutputStream());
      return document.getDocumentInformation().getTitle();
    }
  }
}

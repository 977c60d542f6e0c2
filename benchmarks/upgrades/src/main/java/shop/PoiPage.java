package shop;

import jakarta.servlet.annotation.WebServlet;
import java.io.OutputStream;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;

@WebServlet("/items")
public class PoiPage extends Page {
  @Override
  Object text(String stock) throws Exception {
    try (var book = new XSSFWorkbook()) {
      var cell = book.createSheet().createRow(0).createCell(0);
      cell.setCellValue("teapot");
      book.write(OutputStream.nullOutputStream());
      return cell.getStringCellValue();
    }
  }
}

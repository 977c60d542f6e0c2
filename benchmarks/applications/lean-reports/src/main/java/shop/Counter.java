package shop;

import com.google.common.base.Joiner;
import com.jayway.jsonpath.Configuration;
import com.jayway.jsonpath.JsonPath;
import com.jayway.jsonpath.spi.json.JacksonJsonProvider;
import com.jayway.jsonpath.spi.mapper.JacksonMappingProvider;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.http.client.methods.HttpGet;
import org.apache.http.impl.client.BasicResponseHandler;
import org.apache.http.impl.client.HttpClients;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;

/** Fetches the stock from its own Tomcat, and puts it into a spreadsheet. */
@WebServlet("/items")
public class Counter extends HttpServlet {
  private static final Configuration JACKSON =
      Configuration.builder()
          .jsonProvider(new JacksonJsonProvider())
          .mappingProvider(new JacksonMappingProvider())
          .build();

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    var stock = new HttpGet(request.getRequestURL().toString().replace("/items", "/stock.json"));
    try (var client = HttpClients.createDefault();
        var book = new XSSFWorkbook()) {
      String json = client.execute(stock, new BasicResponseHandler());
      List<String> names = JsonPath.using(JACKSON).parse(json).read("$.items[*].name");
      var cell = book.createSheet().createRow(0).createCell(0);
      cell.setCellValue(Joiner.on(", ").join(names));
      book.write(OutputStream.nullOutputStream());
      response.getWriter().print(cell.getStringCellValue());
    }
  }
}

package shop;

import jakarta.servlet.annotation.WebServlet;
import org.h2.jdbcx.JdbcDataSource;

@WebServlet("/items")
public class H2Page extends Page {
  @Override
  Object text(String stock) throws Exception {
    var database = new JdbcDataSource();
    database.setURL("jdbc:h2:mem:shop");
    try (var connection = database.getConnection();
        var rows = connection.createStatement().executeQuery("select 'tea' || 'pot'")) {
      rows.next();
      return rows.getString(1);
    }
  }
}

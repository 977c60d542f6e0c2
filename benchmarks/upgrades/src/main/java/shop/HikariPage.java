package shop;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import jakarta.servlet.annotation.WebServlet;

@WebServlet("/items")
public class HikariPage extends Page {
  @Override
  Object text(String stock) throws Exception {
    var settings = new HikariConfig();
    settings.setDriverClassName("org.h2.Driver");
    settings.setJdbcUrl("jdbc:h2:mem:shop");
    try (var pool = new HikariDataSource(settings);
        var connection = pool.getConnection();
        var rows = connection.createStatement().executeQuery("select 'tea' || 'pot'")) {
      rows.next();
      return rows.getString(1);
    }
  }
}

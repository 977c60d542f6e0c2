package shop;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.servlet.annotation.WebServlet;
import org.hibernate.cfg.Configuration;

@WebServlet("/items")
public class HibernatePage extends Page {
  @Entity(name = "Item")
  public static class Item {
    @Id long id = 1;
    String name = "teapot";
  }

  @Override
  Object text(String stock) {
    var settings =
        new Configuration()
            .addAnnotatedClass(Item.class)
            .setProperty("hibernate.connection.driver_class", "org.h2.Driver")
            .setProperty("hibernate.connection.url", "jdbc:h2:mem:shop")
            .setProperty("hibernate.hbm2ddl.auto", "create");
    try (var database = settings.buildSessionFactory()) {
      database.inTransaction(session -> session.persist(new Item()));
      return database.fromSession(session -> session.find(Item.class, 1L).name);
    }
  }
}

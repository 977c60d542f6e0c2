package shop;

import com.google.inject.Guice;
import com.google.inject.Injector;
import com.google.inject.servlet.GuiceServletContextListener;
import com.google.inject.servlet.ServletModule;
import com.zaxxer.hikari.HikariDataSource;
import org.apache.ibatis.mapping.Environment;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.SqlSessionFactory;
import org.apache.ibatis.session.SqlSessionFactoryBuilder;
import org.apache.ibatis.transaction.jdbc.JdbcTransactionFactory;

public class Shop extends GuiceServletContextListener {
  @Override
  protected Injector getInjector() {
    return Guice.createInjector(
        new ServletModule() {
          @Override
          protected void configureServlets() {
            bind(SqlSessionFactory.class).toInstance(database());
            serve("/items").with(Counter.class);
          }
        });
  }

  private static SqlSessionFactory database() {
    var pool = new HikariDataSource();
    pool.setDriverClassName("org.h2.Driver");
    pool.setJdbcUrl("jdbc:h2:mem:shop");
    var settings = new Configuration(new Environment("shop", new JdbcTransactionFactory(), pool));
    settings.addMapper(Counter.Items.class);
    return new SqlSessionFactoryBuilder().build(settings);
  }
}

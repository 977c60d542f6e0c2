package shop;

import com.google.inject.Inject;
import com.google.inject.Singleton;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.session.SqlSessionFactory;
import org.apache.velocity.VelocityContext;
import org.apache.velocity.app.VelocityEngine;

@Singleton
public class Counter extends HttpServlet {
  public interface Items {
    @Select("select 'tea' || 'pot'")
    String first();
  }

  @Inject SqlSessionFactory database;

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    try (var session = database.openSession()) {
      var model = new VelocityContext();
      model.put("item", session.getMapper(Items.class).first());
      new VelocityEngine().evaluate(model, response.getWriter(), "items", "<p>$item.trim()</p>");
    }
  }
}

<web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
  <listener>
    <listener-class>shop.Shop</listener-class>
  </listener>
  <filter>
    <filter-name>guice</filter-name>
    <filter-class>com.google.inject.servlet.GuiceFilter</filter-class>
  </filter>
  <filter-mapping>
    <filter-name>guice</filter-name>
    <url-pattern>/*</url-pattern>
  </filter-mapping>
</web-app>

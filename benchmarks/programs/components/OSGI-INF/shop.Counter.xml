<scr:component xmlns:scr="http://www.osgi.org/xmlns/scr/v1.3.0" name="shop.Counter">
  <implementation class="shop.Counter"/>
  <reference name="stock" interface="java.util.function.Supplier" field="stock"/>
</scr:component>

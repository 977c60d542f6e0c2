<scr:component xmlns:scr="http://www.osgi.org/xmlns/scr/v1.3.0" name="shop.Stock">
  <implementation class="shop.Stock"/>
  <service>
    <provide interface="java.util.function.Supplier"/>
  </service>
</scr:component>

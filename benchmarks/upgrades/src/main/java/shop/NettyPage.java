package shop;

import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpServerCodec;
import jakarta.servlet.annotation.WebServlet;

@WebServlet("/items")
public class NettyPage extends Page {
  @Override
  Object text(String stock) {
    var channel = new EmbeddedChannel(new HttpServerCodec());
    channel.writeInbound(Unpooled.wrappedBuffer("GET /teapot HTTP/1.1\r\n\r\n".getBytes()));
    return channel.<HttpRequest>readInbound().uri();
  }
}

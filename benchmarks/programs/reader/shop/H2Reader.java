package shop;

import com.alibaba.datax.common.plugin.RecordSender;
import com.alibaba.datax.common.spi.Reader;
import com.alibaba.datax.common.util.Configuration;
import java.util.List;

public class H2Reader extends Reader {
  public static class Version {
    public int major = org.h2.Driver.load().getMajorVersion();
  }

  public static class Job extends Reader.Job {
    public void init() {
      var tree = new com.fasterxml.jackson.databind.ObjectMapper().valueToTree(new Version());
      System.out.println(com.google.common.base.Joiner.on(' ').join("H2", tree.get("major")));
    }

    public List<Configuration> split(int suggested) {
      return List.of(getPluginJobConf());
    }

    public void destroy() {}
  }

  public static class Task extends Reader.Task {
    public void init() {}

    public void startRead(RecordSender sender) {}

    public void destroy() {}
  }
}

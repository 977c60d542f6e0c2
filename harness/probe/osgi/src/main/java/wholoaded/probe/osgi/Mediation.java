package wholoaded.probe.osgi;

import java.util.List;
import org.json.JSONObject;
import wholoaded.probe.files.Root;

/** What a bundle's headers say to a Service Loader Mediator, such as SPI Fly. */
final class Mediation {
  private static final String PROCESSOR = "osgi.serviceloader.processor";

  private Mediation() {}

  /** {@code parts} are a host and its fragments. */
  static void describe(List<Root> parts, JSONObject facts) {
    boolean consumes =
        has(parts, "SPI-Consumer", "")
            || has(parts, "X-SpiFly-Processed-SPI-Consumer", "")
            || has(parts, "Require-Capability", PROCESSOR)
            || has(parts, "X-SpiFly-Processed-Require-Capability", PROCESSOR);
    boolean offers =
        has(parts, "SPI-Provider", "")
            || has(parts, "Require-Capability", "osgi.serviceloader.registrar");
    boolean mediates =
        has(parts, "Provide-Capability", PROCESSOR)
            || has(parts, "Bundle-SymbolicName", "org.apache.aries.spifly");
    facts.put("consumes_services", consumes);
    facts.put("offers_services", offers);
    facts.put("mediates_services", mediates);
  }

  private static boolean has(List<Root> parts, String header, String text) {
    return parts.stream()
        .map(part -> part.bundleHeader(header))
        .anyMatch(value -> !value.isEmpty() && value.contains(text));
  }
}

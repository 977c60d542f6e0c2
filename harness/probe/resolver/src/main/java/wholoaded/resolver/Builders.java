package wholoaded.resolver;

import java.util.Map;
import java.util.function.BooleanSupplier;
import org.apache.maven.model.Model;
import org.apache.maven.model.building.DefaultModelBuilderFactory;
import org.apache.maven.model.building.ModelBuilder;
import org.apache.maven.model.building.ModelBuildingRequest;
import org.apache.maven.model.building.ModelCache;
import org.apache.maven.model.building.ModelProblemCollector;
import org.apache.maven.model.io.ModelReader;
import org.apache.maven.model.validation.ModelValidator;

/** Maven's model builder, able to read the POMs of Maven 4 too. */
final class Builders extends DefaultModelBuilderFactory {
  static final ModelBuilder STRICT = new Builders().newInstance();

  /** A POM whose parent cannot be had has gaps, and still tells much. */
  static final ModelBuilder LENIENT = new Builders().newInstance().setModelValidator(new Lenient());

  @Override
  protected ModelReader newModelReader() {
    return new Maven4Reader();
  }

  /** Keeps parsed parents and imports in the map, for as long as the condition holds. */
  static ModelCache cache(Map<String, Object> parsed, BooleanSupplier mayKeep) {
    return new ModelCache() {
      @Override
      public void put(String group, String name, String version, String tag, Object data) {
        if (mayKeep.getAsBoolean()) {
          parsed.put(String.join(":", group, name, version, tag), data);
        }
      }

      @Override
      public Object get(String group, String name, String version, String tag) {
        return parsed.get(String.join(":", group, name, version, tag));
      }
    };
  }

  private static final class Lenient implements ModelValidator {
    @Override
    public void validateRawModel(
        Model model, ModelBuildingRequest request, ModelProblemCollector problems) {}

    @Override
    public void validateEffectiveModel(
        Model model, ModelBuildingRequest request, ModelProblemCollector problems) {}
  }
}

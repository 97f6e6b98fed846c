package dev.refract.format.avro;

import static java.util.Objects.requireNonNull;

import dev.refract.format.Input;
import dev.refract.format.avro.encoding.IncompatibleSchemaException;
import dev.refract.format.avro.encoding.SchemaMerger;
import dev.refract.schemas.FailedRunException;
import java.util.List;
import java.util.Map;

/**
 * The schema that reads many files. They are merged half by half, since adding one at a time to a
 * schema that keeps growing takes quadratic time.
 */
final class MergedSchema {
  private final Map<String, Input> firstFileBySchema;
  private final List<String> schemas;
  private final boolean forProjection;

  MergedSchema(Map<String, Input> firstFileBySchema, boolean forProjection) {
    this.firstFileBySchema = firstFileBySchema;
    schemas = List.copyOf(firstFileBySchema.keySet());
    this.forProjection = forProjection;
  }

  String text() {
    return schemas.size() == 1 ? schemas.get(0) : extend(schemas.get(0), 1, schemas.size());
  }

  /** Merges a range of schemas into {@code earlier}, the result for all before them. */
  private String extend(String earlier, int from, int to) {
    try {
      return merge(earlier, byHalves(from, to));
    } catch (IncompatibleSchemaException e) {
      if (to - from == 1) {
        throw incompatible(from, e);
      }
      // An earlier file may supply the default that these lack. If not, this finds the culprit.
      int middle = (from + to) >>> 1;
      return extend(extend(earlier, from, middle), middle, to);
    }
  }

  private String byHalves(int from, int to) {
    int middle = (from + to) >>> 1;
    return to - from == 1 ? schemas.get(from) : merge(byHalves(from, middle), byHalves(middle, to));
  }

  private String merge(String first, String second) {
    return SchemaMerger.merge(first, second, forProjection);
  }

  /** Names the earlier file that a later one conflicts with, if a single one does. */
  private FailedRunException incompatible(int later, IncompatibleSchemaException withAll) {
    String names = "the files before " + name(later) + " and that file";
    IncompatibleSchemaException cause = withAll;
    for (int i = 0; i < later; i++) {
      try {
        merge(schemas.get(i), schemas.get(later));
      } catch (IncompatibleSchemaException e) {
        names = name(i) + " and " + name(later);
        cause = e;
        break;
      }
    }
    return new FailedRunException(
        names
            + " have incompatible schemas: "
            + cause.getMessage()
            + "\n  Try: give a --schema that says which fields to read, or convert the files in"
            + " runs of their own.",
        cause);
  }

  private String name(int index) {
    return requireNonNull(firstFileBySchema.get(schemas.get(index))).name();
  }
}

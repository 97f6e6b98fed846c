package dev.refract.records;

import dev.refract.files.FileInput;
import dev.refract.files.job.LocalReader;
import dev.refract.records.element.Elements;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.Field;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.objects.Structure;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.values.KV;
import org.jspecify.annotations.Nullable;

/**
 * What a read gives.
 *
 * @param schema what to read the files as, or null for the schema that they bring
 */
record ReadShape<T>(Elements<T> elements, @Nullable RecordSchema schema) {
  static <T> ReadShape<T> of(
      Class<T> type, FileInput input, @Nullable RecordSchema declared, Pipeline pipeline) {
    if (declared != null) {
      return new ReadShape<>(Elements.of(type, declared, pipeline), declared);
    }
    if (!Elements.takesAnySchema(type)) {
      // A primitive has no null, but keeps its initial value where the input has none.
      List<Field> fields =
          Structure.ofClass(type, false).type().members().stream()
              .map(field -> Field.of(field.name(), field.type().withNullable(true)))
              .toList();
      return of(type, input, RecordSchema.of(RecordSchema.Origin.DECLARED, fields), pipeline);
    }
    if (!input.paths().isAccessible()) {
      throw new ConfigurationException(
          "the fields must be known when the pipeline is built, and the path is not; give the read a schema or a class");
    }
    RecordSchema found = LocalReader.of(input).schema();
    return new ReadShape<>(
        Elements.of(type, found, pipeline),
        found.origin() == RecordSchema.Origin.EMBEDDED ? null : found);
  }

  static <K, V> ReadShape<KV<K, V>> ofPairs(
      Class<K> key, Class<V> value, @Nullable RecordSchema declared, Pipeline pipeline) {
    return new ReadShape<>(Elements.pairs(key, value, pipeline), declared);
  }
}

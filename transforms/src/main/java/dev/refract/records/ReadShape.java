package dev.refract.records;

import dev.refract.files.FileInput;
import dev.refract.files.job.LocalReader;
import dev.refract.records.element.ElementType;
import dev.refract.records.element.Elements;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.RecordSchema;
import org.apache.beam.sdk.Pipeline;
import org.jspecify.annotations.Nullable;

/**
 * What a read gives.
 *
 * @param schema what to read the files as, or null for the schema that they bring
 */
record ReadShape<T>(Elements<T> elements, @Nullable RecordSchema schema) {
  static <T> ReadShape<T> of(ElementType<T> type, FileInput input, Pipeline pipeline) {
    RecordSchema known =
        input.schema() != null ? input.schema() : type.ownSchema(pipeline).orElse(null);
    if (known != null) {
      return new ReadShape<>(type.bind(known, pipeline), known);
    }
    if (!input.spec().paths().isAccessible()) {
      throw new ConfigurationException(
          "the fields must be known when the pipeline is built, and the path is not; give the read a schema or a class");
    }
    LocalReader files = LocalReader.of(input.spec());
    if (files.files().isEmpty()) {
      throw new ConfigurationException(
          "no file matches, so nothing tells the fields; give the read a schema or a class");
    }
    RecordSchema found = files.schema();
    return new ReadShape<>(
        type.bind(found, pipeline), found.origin() == RecordSchema.Origin.EMBEDDED ? null : found);
  }
}

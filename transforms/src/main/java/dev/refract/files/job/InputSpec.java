package dev.refract.files.job;

import dev.refract.files.read.ErrorRules;
import dev.refract.format.FormatOptions;
import dev.refract.schemas.RecordSchema;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.options.ValueProvider;
import org.apache.beam.sdk.options.ValueProvider.StaticValueProvider;
import org.jspecify.annotations.Nullable;

/** What a {@code FileInput} holds, as the stages read it. That class explains each setting. */
public record InputSpec(
    ValueProvider<List<String>> paths,
    @Nullable String format,
    @Nullable RecordSchema schema,
    FormatOptions options,
    ErrorRules errors,
    Map<String, String> labels,
    List<String> excluded,
    boolean allowsEmptyMatch)
    implements Serializable {

  /** For a look at a table's own files. */
  static InputSpec of(
      String path, @Nullable String format, @Nullable RecordSchema schema, FormatOptions options) {
    return new InputSpec(
        StaticValueProvider.of(List.of(path)),
        format,
        schema,
        options,
        ErrorRules.FAIL,
        Map.of(),
        List.of(),
        false);
  }
}

package dev.refract.records;

import dev.refract.files.ErrorPolicy;
import dev.refract.format.FormatOptions;
import dev.refract.records.errors.BadRecords;
import dev.refract.schemas.RecordSchema;
import java.util.stream.Collectors;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.transforms.errorhandling.BadRecord;
import org.apache.beam.sdk.transforms.errorhandling.ErrorHandler;
import org.apache.beam.sdk.values.PInput;
import org.apache.beam.sdk.values.POutput;
import org.jspecify.annotations.Nullable;

/**
 * A transform that may meet bad records. By default the first one fails the run.
 *
 * <pre>{@code
 * try (var errors = pipeline.registerBadRecordErrorHandler(deadLetters)) {
 *   lines
 *       .apply(Json.parse(schema).withErrorHandler(errors))
 *       .apply(Csv.format(schema).withErrorHandler(errors));
 * }
 * }</pre>
 *
 * <p>Each counts {@code recordsIn}, {@code recordsOut} and {@code recordsRejected} in the metrics
 * namespace {@code refract}.
 *
 * @param <S> the transform's own class
 */
public abstract class RecordTransform<
        I extends PInput, O extends POutput, S extends RecordTransform<I, O, S>>
    extends PTransform<I, O> {
  private static final long serialVersionUID = 1;

  final transient BadRecords badRecords;

  RecordTransform(BadRecords badRecords) {
    this.badRecords = badRecords;
  }

  abstract S with(BadRecords badRecords);

  /** Says what a bad record leads to. {@code CONTINUE} also needs {@link #withErrorHandler}. */
  public final S withErrorPolicy(ErrorPolicy policy) {
    return with(badRecords.with(policy));
  }

  /** Goes on past bad records, and sends them to a handler that other steps may share. */
  public final S withErrorHandler(ErrorHandler<BadRecord, ?> handler) {
    return with(badRecords.with(handler));
  }

  /**
   * Fails the run past this many bad records. A bounded output waits for the total. In a stream,
   * each worker counts its own.
   */
  public final S withMaxErrors(long maxErrors) {
    return with(badRecords.with(badRecords.rules().withMaxErrors(maxErrors)));
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    super.populateDisplayData(builder);
    builder.add(DisplayData.item("errorPolicy", badRecords.policy().name()));
  }

  static void display(
      DisplayData.Builder builder, @Nullable RecordSchema schema, FormatOptions options) {
    if (schema != null) {
      builder.add(
          DisplayData.item(
              "schema",
              schema.fields().stream()
                  .map(field -> field.name() + " " + field.type())
                  .collect(Collectors.joining(", "))));
    }
    options.values().forEach((name, value) -> builder.add(DisplayData.item("--" + name, value)));
  }
}

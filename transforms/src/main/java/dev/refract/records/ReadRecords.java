package dev.refract.records;

import dev.refract.files.FileInput;
import dev.refract.format.FormatOptions;
import dev.refract.records.element.ElementType;
import dev.refract.records.errors.BadRecords;
import dev.refract.records.io.RecordSource;
import dev.refract.schemas.RecordSchema;
import java.io.Serializable;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;

/**
 * Reads files of any format as elements, in no particular order.
 *
 * <pre>{@code
 * PCollection<Row> rows = pipeline.apply(RecordIO.read("events.avro"));
 * PCollection<Event> events = pipeline.apply(RecordIO.read("events/").as(Event.class));
 * }</pre>
 *
 * <p>With no schema, a class's members are the fields. Rows and GenericRecords then get the files'
 * own schema, which is read while the pipeline is built; for text that takes a pass over all of it.
 */
public final class ReadRecords<T> extends RecordTransform<PBegin, PCollection<T>, ReadRecords<T>> {
  private static final long serialVersionUID = 1;

  /** Settles the elements, and with them the schema if none is declared. */
  interface Shape<T> extends Serializable {
    ReadShape<T> settle(FileInput input, Pipeline pipeline);
  }

  private final FileInput input;
  private final String label;
  private final Shape<T> shape;

  private ReadRecords(FileInput input, String label, Shape<T> shape, BadRecords badRecords) {
    super(badRecords);
    this.input = input;
    this.label = label;
    this.shape = shape;
  }

  static ReadRecords<Row> from(FileInput input, String label) {
    return new ReadRecords<>(input, label, shapeOf(ElementType.of(Row.class)), BadRecords.FAIL);
  }

  /** Names the format, which otherwise follows from each file's extension or first bytes. */
  public ReadRecords<T> withFormat(String format) {
    return with(input.withFormat(format));
  }

  public ReadRecords<T> withSchema(RecordSchema schema) {
    return with(input.withSchema(schema));
  }

  public ReadRecords<T> withOptions(FormatOptions options) {
    return with(input.withOptions(options));
  }

  /** Keeps a record whose optional field is bad, with that field null. */
  public ReadRecords<T> withBadFieldsAsNull() {
    return with(badRecords.with(badRecords.rules().withBadFieldsAsNull()));
  }

  /** Gives objects of a class, which must have a member for each of the schema's fields. */
  public <U> ReadRecords<U> as(Class<U> type) {
    return as(shapeOf(ElementType.of(type)));
  }

  /** Gives Rows of exactly this Beam schema, such as the one that a later transform expects. */
  public ReadRecords<Row> as(Schema rows) {
    return as(shapeOf(ElementType.of(rows)));
  }

  /** Gives no records for a path that matches no file, which otherwise fails the run. */
  public ReadRecords<T> allowingEmptyMatch() {
    return with(input.allowingEmptyMatch());
  }

  <U> ReadRecords<U> as(Shape<U> shape) {
    return new ReadRecords<>(input, label, shape, badRecords);
  }

  private static <U> Shape<U> shapeOf(ElementType<U> type) {
    return (input, pipeline) -> ReadShape.of(type, input, pipeline);
  }

  private ReadRecords<T> with(FileInput input) {
    return new ReadRecords<>(input, label, shape, badRecords);
  }

  @Override
  ReadRecords<T> with(BadRecords badRecords) {
    return new ReadRecords<>(input, label, shape, badRecords);
  }

  @Override
  public PCollection<T> expand(PBegin begin) {
    FileInput files = input.withErrorPolicy(badRecords.policy());
    ReadShape<T> settled = shape.settle(files, begin.getPipeline());
    return RecordSource.read(
        begin,
        settled.schema() == null ? files : files.withSchema(settled.schema()),
        settled.elements(),
        badRecords);
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    super.populateDisplayData(builder);
    builder.add(DisplayData.item("from", label));
    display(builder, input.schema(), input.options());
  }
}

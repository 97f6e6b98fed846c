package dev.refract.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.files.job.OptionCheck;
import dev.refract.format.FormatOptions;
import dev.refract.format.Formats;
import dev.refract.records.element.ElementType;
import dev.refract.records.element.Elements;
import dev.refract.records.errors.BadRecords;
import dev.refract.records.errors.ConvertFn;
import dev.refract.schemas.DataRecord;
import dev.refract.schemas.Demand;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.text.Words;
import dev.refract.steps.chain.Checker;
import dev.refract.steps.chain.StepChain;
import dev.refract.steps.reshape.ElementPaths;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;

/**
 * Parses text, one record an element, into Rows, objects or Avro records.
 *
 * <pre>{@code
 * PCollection<Row> rows = lines.apply(Csv.parse(schema));
 * PCollection<Campaign> campaigns = lines.apply(Json.parse(schema).as(Campaign.class));
 * }</pre>
 *
 * <p>Records get the schema's defaults and are checked against its constraints, as when a file is
 * read. A blank element is skipped. Timestamps and windows pass through.
 */
public final class ParseRecords<I, T>
    extends RecordTransform<PCollection<I>, PCollection<T>, ParseRecords<I, T>> {
  private static final long serialVersionUID = 1;
  private static final byte[] BOM = "\uFEFF".getBytes(UTF_8);

  /** What a text format does with one element. */
  interface Syntax extends Serializable {
    /** Checks the options, and makes one thread's parser into a reused record. */
    TextParser open(DataRecord record, FormatOptions options);
  }

  /** Fills the cleared record from UTF-8. */
  interface TextParser {
    /** Returns false if the text holds no record. */
    boolean parse(byte[] text, int from);
  }

  private final Syntax syntax;
  private final SerializableFunction<I, byte[]> toUtf8;
  private final RecordSchema schema;
  private final ElementType<T> type;
  private final FormatOptions options;

  private ParseRecords(
      Syntax syntax,
      SerializableFunction<I, byte[]> toUtf8,
      RecordSchema schema,
      ElementType<T> type,
      FormatOptions options,
      BadRecords badRecords) {
    super(badRecords);
    this.syntax = syntax;
    this.toUtf8 = toUtf8;
    this.schema = schema;
    this.type = type;
    this.options = options;
  }

  static <I> ParseRecords<I, Row> of(
      Syntax syntax, SerializableFunction<I, byte[]> toUtf8, RecordSchema schema) {
    return new ParseRecords<>(
        syntax, toUtf8, schema, ElementType.of(Row.class), FormatOptions.NONE, BadRecords.FAIL);
  }

  /** Gives objects of a class, which must have a member for each of the schema's fields. */
  public <U> ParseRecords<I, U> as(Class<U> javaClass) {
    return new ParseRecords<>(
        syntax, toUtf8, schema, ElementType.of(javaClass), options, badRecords);
  }

  /** Gives Rows of exactly this Beam schema, such as the one that a later transform expects. */
  public ParseRecords<I, Row> as(Schema rows) {
    return new ParseRecords<>(syntax, toUtf8, schema, ElementType.of(rows), options, badRecords);
  }

  /** Keeps a record whose optional field is bad, with that field null. */
  public ParseRecords<I, T> withBadFieldsAsNull() {
    return with(badRecords.with(badRecords.rules().withBadFieldsAsNull()));
  }

  /** Takes those of the format's options that are about one record. */
  public ParseRecords<I, T> withOptions(FormatOptions options) {
    return new ParseRecords<>(syntax, toUtf8, schema, type, options, badRecords);
  }

  @Override
  ParseRecords<I, T> with(BadRecords badRecords) {
    return new ParseRecords<>(syntax, toUtf8, schema, type, options, badRecords);
  }

  /** Refuses any option but some of a format's own. */
  static void allowOnly(FormatOptions options, String format, String transform, String... names) {
    OptionCheck.only(
        options,
        Formats.readOptions(Formats.named(format), options).stream()
            .filter(option -> List.of(names).contains(option.name()))
            .toList(),
        transform);
  }

  @Override
  public PCollection<T> expand(PCollection<I> input) {
    Elements<T> elements = type.bind(schema, input.getPipeline());
    boolean nullsBadFields = badRecords.rules().nullsBadFields();
    return ConvertFn.apply(
        "Parse", input, elements.coder(), badRecords, () -> open(elements, nullsBadFields));
  }

  private BiConsumer<I, List<T>> open(Elements<T> elements, boolean nullsBadFields) {
    boolean explodes = ElementPaths.areIn(schema);
    DataRecord record =
        new DataRecord(explodes ? ElementPaths.withWholeList(schema) : schema, Demand.VALUES);
    StepChain chain = new StepChain(record.schema());
    if (explodes) {
      chain.add(new ElementPaths(schema, options));
    }
    chain.add(new Checker(schema, nullsBadFields));
    Function<DataRecord, T> toElement = elements.fromRecords(schema);
    List<T> made = new ArrayList<>();
    chain.connect(Demand.VALUES, checked -> made.add(toElement.apply(checked)));
    TextParser parser = syntax.open(record, options);
    int largest = options.maxRecordSize();
    return (input, out) -> {
      byte[] text = toUtf8.apply(input);
      if (text.length > largest) {
        throw options.recordTooLarge();
      }
      record.clear();
      made.clear();
      if (parser.parse(text, Words.startsWith(text, 0, text.length, BOM) ? BOM.length : 0)) {
        chain.process(record);
        out.addAll(made);
      }
    };
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    super.populateDisplayData(builder);
    builder.add(DisplayData.item("as", type.javaClass()));
    display(builder, schema, options);
  }
}

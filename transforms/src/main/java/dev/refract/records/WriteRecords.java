package dev.refract.records;

import dev.refract.files.FileOutput;
import dev.refract.files.Summary;
import dev.refract.format.FormatOptions;
import dev.refract.records.errors.BadRecords;
import dev.refract.records.io.Writing;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.RecordSchema;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.IterableLikeCoder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.options.ValueProvider;
import org.apache.beam.sdk.options.ValueProvider.StaticValueProvider;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * Writes elements to files of any format.
 *
 * <pre>{@code
 * campaigns.apply(RecordIO.write().withSchema(schema).to("campaigns.csv"));
 * windowed.apply(RecordIO.write().withFormat("jsonl.gz").withShards(4).to("hourly/"));
 * }</pre>
 *
 * <p>A bounded collection in the global window is written as the commands write: all or nothing, to
 * one file or, where the path ends in a slash, to parts and a {@code _SUCCESS}. The result is one
 * {@link Summary}, once the output is complete.
 *
 * <p>Any other is written into a directory, with a file and a summary for each window, pane and
 * shard that has records, as in {@code 2024-05-01T100000Z_2024-05-01T110000Z-pane-0-00000.csv}. For
 * a stream, and with {@link #withAppend}, each name also ends in a mark of the job.
 */
public final class WriteRecords
    extends RecordTransform<PCollection<?>, PCollection<Summary>, WriteRecords> {
  private static final long serialVersionUID = 1;

  final FileOutput output;
  private final @Nullable RecordSchema schema;
  private final boolean groups;

  WriteRecords(
      FileOutput output, @Nullable RecordSchema schema, boolean groups, BadRecords badRecords) {
    super(badRecords);
    this.output = output;
    this.schema = schema;
    this.groups = groups;
  }

  public WriteRecords to(String path) {
    return to(StaticValueProvider.of(path));
  }

  public WriteRecords to(ValueProvider<String> path) {
    return with(output.withPath(path));
  }

  /** Names the format, as in {@code csv.gz}. Otherwise the extension does, or it is CSV. */
  public WriteRecords withFormat(String format) {
    return with(output.withFormat(format));
  }

  /** Writes the members that a schema names, as its types. Without this, all are, as they are. */
  public WriteRecords withSchema(RecordSchema schema) {
    return new WriteRecords(output, schema, groups, badRecords);
  }

  public WriteRecords withOptions(FormatOptions options) {
    return with(output.withOptions(options));
  }

  /**
   * Sets the number of parts, or of files for each pane. Otherwise it is one a bundle, or a pane.
   */
  public WriteRecords withShards(int shards) {
    return with(output.withShards(shards));
  }

  /**
   * Replaces earlier output once the new is written. By window, that is each file of the same name,
   * and the others stay. A stream's files have names of their own, so it replaces none.
   */
  public WriteRecords withOverwrite() {
    return with(output.withOverwrite());
  }

  /**
   * Writes a directory for each value of some fields or expressions, as in {@code date(ts) AS day}.
   */
  public WriteRecords partitionBy(String... fields) {
    return with(output.withPartitionBy(String.join(", ", fields)));
  }

  /**
   * Adds parts to a table. Elements come from no file that it could remember, so a rerun adds them
   * again.
   */
  public WriteRecords withAppend() {
    return with(output.withAppend());
  }

  /** Replaces the partitions that there are records for, and no others. */
  public WriteRecords withOverwritePartitions() {
    return with(output.withOverwritePartitions());
  }

  /** Lets a write to a table add fields that the table lacks. */
  public WriteRecords withNewColumns() {
    return with(output.withNewColumns());
  }

  /** Publishes an output with no records even if that is because all of them were bad. */
  public WriteRecords allowingAllBad() {
    return with(badRecords.with(badRecords.rules().withMaxPercent(100)));
  }

  private WriteRecords with(FileOutput output) {
    return new WriteRecords(output, schema, groups, badRecords);
  }

  @Override
  WriteRecords with(BadRecords badRecords) {
    return new WriteRecords(output, schema, groups, badRecords);
  }

  @Override
  public PCollection<Summary> expand(PCollection<?> input) {
    if (!groups) {
      return writeRecords(input);
    }
    if (input.getCoder() instanceof KvCoder<?, ?> pair
        && pair.getValueCoder() instanceof IterableLikeCoder<?, ?> values) {
      return writeGroups(input, values.getElemCoder());
    }
    throw new ConfigurationException(
        "writeGroups takes KV<K, Iterable<T>>, not "
            + input.getCoder().getEncodedTypeDescriptor()
            + "; use write");
  }

  private <T> PCollection<Summary> writeRecords(PCollection<T> input) {
    return Writing.ofRecords(output.spec(), schema, input.getCoder()).applyTo(input, badRecords);
  }

  @SuppressWarnings("unchecked") // Its coder has shown what the input is.
  private <K, T> PCollection<Summary> writeGroups(PCollection<?> input, Coder<T> coder) {
    return Writing.<K, T>ofGroups(output.spec(), schema, coder)
        .applyTo((PCollection<KV<K, Iterable<T>>>) input, badRecords);
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    super.populateDisplayData(builder);
    output.populateDisplayData(builder);
    display(builder, schema, output.options());
  }
}

package dev.refract.records;

import dev.refract.files.Summary;
import dev.refract.format.FormatOptions;
import dev.refract.records.element.Elements;
import dev.refract.records.errors.BadRecords;
import dev.refract.schemas.RecordSchema;
import java.util.Locale;
import org.apache.beam.sdk.options.ValueProvider;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * Reads and writes Hadoop SequenceFiles, with no Hadoop on the class path.
 *
 * <pre>{@code
 * rows.apply(SequenceFileIO.write().key("$id").value("$payload").withCodec(SNAPPY).to("out/"));
 * PCollection<KV<Long, String>> pairs =
 *     pipeline.apply(SequenceFileIO.read(Long.class, String.class, "out/"));
 * }</pre>
 */
public final class SequenceFileIO {
  private static final String FORMAT = "seq";

  /** {@code DEFLATE} is Hadoop's DefaultCodec. */
  public enum Codec {
    DEFLATE,
    GZIP,
    BZIP2,
    SNAPPY,
    LZ4,
    ZSTD
  }

  /** What is compressed: nothing, each value, or blocks of records. */
  public enum CompressionType {
    NONE,
    RECORD,
    BLOCK
  }

  private SequenceFileIO() {}

  /**
   * Reads pairs. Text is a String, a number's Writable its box, NullWritable a Void, and any other
   * a {@code byte[]}.
   */
  public static <K, V> ReadRecords<KV<K, V>> read(Class<K> key, Class<V> value, String... paths) {
    return RecordIO.read(paths)
        .withFormat(FORMAT)
        .as(
            (input, pipeline) ->
                new ReadShape<>(Elements.pairs(key, value, pipeline), input.schema()));
  }

  /** Writes KVs as they are, or the {@link Write#key} and {@link Write#value} of other elements. */
  public static Write write() {
    return new Write(RecordIO.write().withFormat(FORMAT));
  }

  /** Keeps each group together and in order, as {@link RecordIO#writeGroups} does. */
  public static Write writeGroups() {
    return new Write(RecordIO.writeGroups().withFormat(FORMAT));
  }

  /** A {@link WriteRecords} with a SequenceFile's settings. */
  public static final class Write
      extends RecordTransform<PCollection<?>, PCollection<Summary>, Write> {
    private static final long serialVersionUID = 1;

    private final WriteRecords write;

    private Write(WriteRecords write) {
      super(write.badRecords);
      this.write = write;
    }

    /** The field or JSON path of the key. By default it is {@code key}. */
    public Write key(String path) {
      return withOption("key", path);
    }

    /** The field or JSON path of the value, where {@code $} is the whole record as JSON. */
    public Write value(String path) {
      return withOption("value", path);
    }

    /** Compresses, in blocks unless {@link #withCompressionType} says otherwise. */
    public Write withCodec(Codec codec) {
      return withOption("codec", codec.name().toLowerCase(Locale.ROOT));
    }

    public Write withCompressionType(CompressionType type) {
      return withOption("compression-type", type.name().toLowerCase(Locale.ROOT));
    }

    public Write to(String path) {
      return new Write(write.to(path));
    }

    public Write to(ValueProvider<String> path) {
      return new Write(write.to(path));
    }

    public Write withSchema(RecordSchema schema) {
      return new Write(write.withSchema(schema));
    }

    public Write withShards(int shards) {
      return new Write(write.withShards(shards));
    }

    public Write withOverwrite() {
      return new Write(write.withOverwrite());
    }

    private Write withOption(String name, String value) {
      return new Write(write.withOptions(write.output.options().with(name, value)));
    }

    @Override
    Write with(BadRecords badRecords) {
      return new Write(write.with(badRecords));
    }

    @Override
    public PCollection<Summary> expand(PCollection<?> input) {
      FormatOptions options = write.output.options();
      return key(options.text("key").orElse("key"))
          .value(options.text("value").orElse("value"))
          .write
          .expand(input);
    }

    @Override
    public void populateDisplayData(DisplayData.Builder builder) {
      builder.delegate(write);
    }
  }
}

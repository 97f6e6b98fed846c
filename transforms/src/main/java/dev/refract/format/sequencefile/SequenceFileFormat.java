package dev.refract.format.sequencefile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.refract.codec.Compression;
import dev.refract.format.BrokenInputException;
import dev.refract.format.DataFormat;
import dev.refract.format.DataFormatter;
import dev.refract.format.DataParser;
import dev.refract.format.FileDetails;
import dev.refract.format.FormatOptions;
import dev.refract.format.Input;
import dev.refract.format.Option;
import dev.refract.schemas.FailedRunException;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.infer.Shape;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Hadoop's SequenceFile, whose records have the fields {@code key} and {@code value}. With a {@link
 * ValueFormat}, each value is a record.
 *
 * <p>Unlike Hadoop's reader, it loads no class that a file names, and it fails on a file that is
 * cut off inside a record or block.
 */
public final class SequenceFileFormat implements DataFormat {
  static final Option<String> KEY =
      Option.text("key", "PATH", "The field that a SequenceFile's keys come from, as in '$id'.");
  static final Option<String> VALUE =
      Option.text(
          "value",
          "PATH",
          "The field that its values come from; '$' is the whole record, as JSON.");
  static final Option<String> COMPRESSION_TYPE =
      Option.choice(
          "compression-type",
          "What a SequenceFile compresses (default: none; with a --codec, block).",
          "none",
          "record",
          "block");
  static final Option<String> CODEC =
      Option.text(
          "codec",
          "NAME",
          "SequenceFile: deflate, gzip, bzip2, snappy, lz4, zstd, or a Hadoop class.");

  @Override
  public String name() {
    return "seq";
  }

  @Override
  public List<String> extensions() {
    return List.of("seq", "sequencefile");
  }

  @Override
  public List<Option<?>> readOptions(FormatOptions given) {
    return ValueFormat.readOptions(given);
  }

  @Override
  public List<Option<?>> writeOptions() {
    return List.of(KEY, VALUE, COMPRESSION_TYPE, CODEC);
  }

  @Override
  public boolean isText() {
    return false;
  }

  @Override
  public boolean recognizes(byte[] head) {
    // The version byte tells it from text that starts with these letters.
    return new String(head, ISO_8859_1).matches("(?s)SEQ[\\x01-\\x06].*");
  }

  @Override
  public List<Long> splitOffsets(Input input, long size, FormatOptions options) {
    // The year of a syslog value depends on all the values before it.
    boolean inOrder =
        options.get(ValueFormat.OPTION).isPresent() && options.text("year").isPresent();
    return inOrder ? List.of(0L) : input.evenOffsets(size);
  }

  @Override
  public Optional<RecordSchema> storedSchema(
      List<Input> inputs, @Nullable RecordSchema declared, FormatOptions options)
      throws IOException {
    Optional<DataFormat> values = ValueFormat.of(options);
    if (values.isEmpty()) {
      return Optional.of(pairSchema(inputs));
    }
    try {
      Input text = ValueFormat.firstValue(inputs.get(0), new PairReader(options));
      return values.get().storedSchema(List.of(text), declared, options);
    } catch (BrokenInputException e) {
      throw e.inFile(inputs.get(0));
    }
  }

  /** The classes that all files must share, with the metadata entries that they agree on. */
  private static RecordSchema pairSchema(List<Input> inputs) throws IOException {
    Header first = headerOf(inputs.get(0));
    Map<String, String> metadata = new HashMap<>(first.metadata());
    for (Input input : inputs.subList(1, inputs.size())) {
      Header header = headerOf(input);
      if (!header.classes().equals(first.classes())) {
        throw new FailedRunException(
            (input.name() + " holds " + header.classes())
                + (", but " + inputs.get(0).name() + " holds " + first.classes())
                + "\n  Try: a run for each pair of classes.");
      }
      metadata.entrySet().retainAll(header.metadata().entrySet());
    }
    RecordSchema schema = first.classes().toSchema(metadata);
    return first
        .codec()
        .map(codec -> schema.withSettings(Map.of(RecordSchema.CODEC, codec.label())))
        .orElse(schema);
  }

  @Override
  public FileDetails describe(Input input, FormatOptions options) throws IOException {
    Header header = headerOf(input);
    Map<String, String> layout = new LinkedHashMap<>();
    layout.put("compression type", header.compressionType().toString());
    layout.put("key class", header.classes().key());
    layout.put("value class", header.classes().value());
    String codec = header.codec().map(Compression::label).orElse(header.codecClass());
    return new FileDetails(codec.isEmpty() ? "none" : codec, layout, header.metadata());
  }

  private static Header headerOf(Input input) throws IOException {
    try (FileCursor file = new FileCursor(input, 0, Header.LARGEST)) {
      return Header.read(file);
    } catch (BrokenInputException e) {
      throw e.inFile(input);
    }
  }

  @Override
  public DataParser createParser(FormatOptions options) {
    return ValueFormat.of(options)
        .<DataParser>map(format -> new ValueFormatParser(format.createParser(options), options))
        .orElseGet(() -> new SequenceFileParser(options));
  }

  /** Called only with a value format. Without one, the file has a stored schema. */
  @Override
  public DataParser createSurvey(Shape shape, FormatOptions options) {
    DataFormat values = ValueFormat.of(options).orElseThrow();
    return new ValueFormatParser(values.createSurvey(shape, options), options);
  }

  @Override
  public DataFormatter createFormatter(RecordSchema schema, FormatOptions options, long seed) {
    return SequenceFileFormatter.of(schema, options, seed);
  }
}

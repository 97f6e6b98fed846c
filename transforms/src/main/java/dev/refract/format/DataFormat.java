package dev.refract.format;

import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.infer.Shape;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/**
 * A file format, found by {@link ServiceLoader}. One that only reads or only writes leaves the
 * other methods alone. Every run creates every format, so the constructor should load nothing.
 */
public interface DataFormat {
  /** The name that {@code --from} and {@code --to} take. */
  String name();

  /** File extensions in lower case, with no dot. */
  default List<String> extensions() {
    return List.of();
  }

  /**
   * The options that reading this format takes, besides those of every format such as {@code
   * charset}. Any other is refused.
   *
   * @param given the run's options, for a format in which one option brings others with it
   */
  default List<Option<?>> readOptions(FormatOptions given) {
    return List.of();
  }

  /** The options that writing this format takes. A text format also gets {@code codec}. */
  default List<Option<?>> writeOptions() {
    return List.of();
  }

  /** The extension of the parts in an output directory. */
  default String partExtension() {
    return extensions().isEmpty() ? "txt" : extensions().get(0);
  }

  /** Text may be compressed as a whole, and reaches the parser as UTF-8. */
  default boolean isText() {
    return true;
  }

  /** Whether parsing a split reads its bytes in order. If not, the parser starts at a footer. */
  default boolean isReadInOrder() {
    return true;
  }

  /** Whether a file with an unknown extension is in this format, given up to its first 4 KiB. */
  default boolean recognizes(byte[] head) {
    return false;
  }

  /**
   * Where a file's splits start, from 0 up, for splits of about {@code size} bytes. Only asked of
   * larger files that can be opened at any offset. By default a file is not split.
   */
  default List<Long> splitOffsets(Input input, long size, FormatOptions options)
      throws IOException {
    return List.of(0L);
  }

  /** The same, for a format in which a declared schema affects where records end. */
  default List<Long> splitOffsets(
      Input input, long size, FormatOptions options, @Nullable RecordSchema declared)
      throws IOException {
    return splitOffsets(input, size, options);
  }

  /**
   * Whether finding a file's splits takes a pass over all of it. Such a file is split only if it is
   * a large share of the input, since otherwise the other files keep the workers busy.
   */
  default boolean scansToSplit(Input input, FormatOptions options) throws IOException {
    return false;
  }

  /**
   * The schema that these files bring with them, which the parser then fills; a declared schema is
   * projected from it. A format that reads straight into the declared schema returns that one, with
   * any settings added. Text formats return nothing: they bind to any schema, and infer one by
   * {@link #createSurvey}.
   */
  default Optional<RecordSchema> storedSchema(
      List<Input> inputs, @Nullable RecordSchema declared, FormatOptions options)
      throws IOException {
    return Optional.empty();
  }

  /** A file's codec and metadata, from its header or footer alone. */
  default FileDetails describe(Input input, FormatOptions options) throws IOException {
    return FileDetails.NONE;
  }

  /** A parser that fills no fields, but widens a shape to cover each record. */
  default DataParser createSurvey(Shape shape, FormatOptions options) {
    throw new ConfigurationException(
        "the fields of " + name() + " input cannot be inferred; give a --schema");
  }

  default DataParser createParser(FormatOptions options) {
    throw new ConfigurationException(name() + " can be written but not read");
  }

  /**
   * Compiles a formatter.
   *
   * @param seed the same for all parts of a run and different for other input, for sync markers
   */
  default DataFormatter createFormatter(RecordSchema schema, FormatOptions options, long seed) {
    throw new ConfigurationException(name() + " can be read but not written");
  }

  /** Whether records of a format can be copied to this one without their fields being inferred. */
  default boolean copiesWithoutSchema(DataFormat source) {
    return false;
  }
}

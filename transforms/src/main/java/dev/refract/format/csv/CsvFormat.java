package dev.refract.format.csv;

import static java.util.Objects.requireNonNullElse;

import dev.refract.format.DataFormat;
import dev.refract.format.DataFormatter;
import dev.refract.format.DataParser;
import dev.refract.format.FormatOptions;
import dev.refract.format.Input;
import dev.refract.format.InputWindow;
import dev.refract.format.Option;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.infer.Shape;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Comma-separated values, or whatever separator the schema or the options name. */
public class CsvFormat implements DataFormat {
  @Override
  public String name() {
    return "csv";
  }

  @Override
  public List<String> extensions() {
    return List.of("csv");
  }

  @Override
  public final List<Option<?>> readOptions(FormatOptions given) {
    return CsvOptions.READ;
  }

  @Override
  public final List<Option<?>> writeOptions() {
    return CsvOptions.WRITE;
  }

  @Override
  public final boolean recognizes(byte[] head) {
    return defaultSeparator() == null && SyntaxFinder.looksLikeTable(head);
  }

  /** The separator that the format's name implies. With none, the file or the schema decides. */
  @Nullable String defaultSeparator() {
    return null;
  }

  @Override
  public final List<Long> splitOffsets(
      Input input, long size, FormatOptions options, @Nullable RecordSchema declared)
      throws IOException {
    try (InputWindow top = new InputWindow(input, 0, options)) {
      CsvInput settings = CsvInput.of(options, defaultSeparator()).withSchema(declared);
      FileHead head = new HeadReader(top, settings).read();
      return head == null || !head.syntax().customEnd().isEmpty()
          ? List.of(0L)
          : new RowStarts(input, head.syntax(), options).every(size, top.offsetOf(top.position()));
    }
  }

  @Override
  public final DataParser createSurvey(Shape shape, FormatOptions options) {
    return new CsvDataParser(
        CsvInput.of(options, defaultSeparator()), (head, output) -> new RowSurvey(shape, head));
  }

  @Override
  public final DataParser createParser(FormatOptions options) {
    return new CsvDataParser(CsvInput.of(options, defaultSeparator()), Binder::bind);
  }

  @Override
  public final DataFormatter createFormatter(
      RecordSchema schema, FormatOptions options, long seed) {
    CsvDialect dialect = CsvDialect.of(schema);
    String separator = requireNonNullElse(defaultSeparator(), dialect.separator());
    return new CsvFormatter(schema, dialect.withSeparator(separator).with(options), false);
  }
}

package dev.refract.format.csv;

import dev.refract.format.FormatOptions;
import dev.refract.format.Input;
import dev.refract.format.InputWindow;
import dev.refract.format.TextOptions;
import dev.refract.schemas.text.Words;
import java.io.IOException;
import java.util.List;

/**
 * Detects the syntax of rows that lie inside another format, such as the values of a SequenceFile.
 */
final class ValueRows {
  private static final String HIVE_SEPARATOR = "\001";

  private ValueRows() {}

  /** What a file's first value says of all its values. They have no header. */
  static FileHead headOf(Input first, CsvInput given) throws IOException {
    try (InputWindow window = new InputWindow(first, 0, given.options().maxRecordSize())) {
      boolean more = true;
      while (more) {
        more = window.fill();
      }
      FormatOptions options = given.options().with(TextOptions.INPUT_HEADER.name(), "false");
      if (isHiveRow(window, given)) {
        options = withHiveDefaults(options);
      }
      CsvInput settings = CsvInput.of(options, given.separator()).withSchema(given.declared());
      Syntax syntax = new SyntaxFinder(window, settings).best(0, 1).syntax();
      Row row = Row.withoutEnd(syntax);
      row.scan(window.bytes(), window.position(), window.limit(), false);
      Sample sample = new Sample(syntax, List.of(SampleRow.of(row)));
      return FileHead.withoutHeader(settings, sample, 0, List.of());
    }
  }

  /** Hive's row is the default, but a row with another separator must not become one column. */
  private static boolean isHiveRow(InputWindow first, CsvInput given) {
    return given.separator() != null
        ? HIVE_SEPARATOR.equals(given.separator())
        : holds(first, HIVE_SEPARATOR)
            || SyntaxFinder.USUAL_SEPARATORS.stream().noneMatch(other -> holds(first, other));
  }

  private static boolean holds(InputWindow window, String separator) {
    return Words.indexOf(window.bytes(), window.position(), window.limit(), separator.charAt(0))
        < window.limit();
  }

  private static FormatOptions withHiveDefaults(FormatOptions options) {
    String quote = CsvOptions.INPUT_QUOTE.name();
    String marker = TextOptions.NULL.name();
    return options
        .with(CsvOptions.INPUT_SEPARATOR.name(), HIVE_SEPARATOR)
        .with(quote, options.text(quote).orElse("none"))
        .with(marker, options.text(marker).orElse("\\N"));
  }
}

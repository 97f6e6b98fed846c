package dev.refract.format.csv;

import dev.refract.format.FormatOptions;
import dev.refract.format.TextOptions;
import dev.refract.schemas.Columns;
import dev.refract.schemas.RecordSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the options and the schema say of CSV input.
 *
 * @param separator null to detect it in each file
 * @param declared the user's schema; null if the schema is inferred
 */
record CsvInput(
    FormatOptions options, @Nullable String separator, @Nullable RecordSchema declared) {
  /** The option {@code input-separator} overrides the {@code defaultSeparator}. */
  static CsvInput of(FormatOptions options, @Nullable String defaultSeparator) {
    String separator = options.get(CsvOptions.INPUT_SEPARATOR).orElse(defaultSeparator);
    for (var mark : List.of(CsvOptions.INPUT_QUOTE, CsvOptions.INPUT_ESCAPE)) {
      if (separator != null && separator.indexOf(options.get(mark).orElse(-1)) >= 0) {
        throw options.mistake(mark.name(), mark.expected());
      }
    }
    return new CsvInput(options, separator, null);
  }

  CsvInput withSchema(@Nullable RecordSchema schema) {
    return new CsvInput(options, separator, schema);
  }

  Optional<Integer> quote() {
    return options.get(CsvOptions.INPUT_QUOTE);
  }

  /** A quote that escapes itself is the usual doubling, and so counts as no escape. */
  Optional<Integer> escape() {
    int quote = quote().orElse((int) '"');
    return options.get(CsvOptions.INPUT_ESCAPE).filter(escape -> escape != quote);
  }

  boolean hasHeader() {
    return options.get(TextOptions.INPUT_HEADER).orElse(true);
  }

  /** Whether the user has not said if there is a header, so that the first row may be a record. */
  boolean assumesHeader() {
    return options.get(TextOptions.INPUT_HEADER).isEmpty();
  }

  /** Empty if titles above the header are to be detected. */
  Optional<Integer> skipLines() {
    return options.get(TextOptions.SKIP_LINES);
  }

  boolean decimalComma() {
    return options.get(TextOptions.DECIMAL_COMMA).orElse(false);
  }

  List<String> nullTexts() {
    List<String> texts = new ArrayList<>(options.all(TextOptions.NULL));
    escape().ifPresent(mark -> texts.add(Character.toString(mark) + "N"));
    return texts;
  }

  /** The dialect that the schema writes. Files in it must read back. */
  CsvDialect schemaDialect() {
    return declared == null ? CsvDialect.PLAIN : CsvDialect.of(declared);
  }

  /** The declared schema's columns; none if there is no such schema. */
  List<Columns.Column> schemaColumns() {
    return declared == null ? List.of() : Columns.of(declared.type());
  }
}

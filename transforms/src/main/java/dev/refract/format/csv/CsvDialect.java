package dev.refract.format.csv;

import dev.refract.format.FormatOptions;
import dev.refract.format.TextOptions;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.RecordSchema;
import java.io.Serializable;

/** How records are written as CSV. */
record CsvDialect(
    String separator, String quote, String lineDelimiter, boolean header, String nullText)
    implements Serializable {
  /** For records that no schema.json describes. */
  static final CsvDialect PLAIN = new CsvDialect(",", "\"", "\n", true, "");

  static CsvDialect of(RecordSchema schema) {
    return new CsvDialect(
        schema.setting(RecordSchema.SEPARATOR),
        schema.setting(RecordSchema.QUOTE),
        schema.setting(RecordSchema.LINE_DELIMITER),
        schema.hasHeader(),
        "");
  }

  CsvDialect withSeparator(String other) {
    return new CsvDialect(other, quote, lineDelimiter, header, nullText);
  }

  /** The same, with whatever the options override. */
  CsvDialect with(FormatOptions options) {
    String chosen = options.get(CsvOptions.SEPARATOR).orElse(separator);
    if (chosen.equals(quote)) {
      throw new ConfigurationException("--separator: the separator and the quoteChar are the same");
    }
    String marker = options.get(TextOptions.OUTPUT_NULL).orElse(nullText);
    if (marker.contains(chosen) || marker.contains(quote) || marker.contains(lineDelimiter)) {
      throw options.mistake(
          TextOptions.OUTPUT_NULL.name(), "text with no separator or quote in it");
    }
    return new CsvDialect(
        chosen, quote, lineDelimiter, options.get(TextOptions.HEADER).orElse(header), marker);
  }

  /** For the header, in which nothing is null. */
  CsvDialect withoutNullText() {
    return new CsvDialect(separator, quote, lineDelimiter, header, "");
  }

  Syntax syntax() {
    return new Syntax(
        separator,
        Quoting.of(quote.charAt(0)),
        lineDelimiter.matches("\r\n?|\n") ? "" : lineDelimiter,
        "",
        false);
  }
}

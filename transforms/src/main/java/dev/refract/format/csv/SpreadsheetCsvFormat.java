package dev.refract.format.csv;

import dev.refract.format.DataFormat;
import dev.refract.format.DataFormatter;
import dev.refract.format.FormatOptions;
import dev.refract.format.Option;
import dev.refract.schemas.RecordSchema;
import java.util.List;

/**
 * CSV for a person to open: with a byte order mark and a header, and no text that would run as a
 * formula.
 */
public final class SpreadsheetCsvFormat implements DataFormat {
  @Override
  public String name() {
    return "spreadsheet-csv";
  }

  @Override
  public String partExtension() {
    return "csv";
  }

  @Override
  public List<Option<?>> writeOptions() {
    return CsvOptions.WRITE;
  }

  @Override
  public DataFormatter createFormatter(RecordSchema schema, FormatOptions options, long seed) {
    CsvDialect own = CsvDialect.of(schema);
    CsvDialect base = new CsvDialect(own.separator(), "\"", own.lineDelimiter(), true, "");
    return new CsvFormatter(schema, base.with(options), true);
  }
}

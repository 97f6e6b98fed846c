package dev.refract.format.csv;

import dev.refract.format.BrokenInputException;
import dev.refract.format.PartitionColumns;
import dev.refract.schemas.RecordSchema;
import java.util.List;

/**
 * What the top of a file says of the rest. Each split reads it for itself.
 *
 * @param lines the lines before the first row of data
 * @param headerLine the header's line
 * @param hasSchemasLineEnd whether the header ends as the declared schema's output does
 * @param notes what to tell the user
 */
record FileHead(
    CsvInput settings,
    Sample sample,
    Header header,
    long lines,
    long headerLine,
    boolean hasSchemasLineEnd,
    List<String> notes) {

  /** With no header, the schema says how wide a row is, unless all rows have further cells. */
  static FileHead withoutHeader(CsvInput settings, Sample sample, long lines, List<String> notes) {
    int width = settings.schemaColumns().size();
    if (sample.countOfWidth(width, 0) == 0) {
      // A table's partition columns end its schema, but are in no row.
      RecordSchema declared = settings.declared();
      int fromDirectories = declared == null ? 0 : PartitionColumns.countIn(declared);
      width = Math.max(width - fromDirectories, sample.usualWidth());
    }
    return new FileHead(settings, sample, Header.numbered(width), lines, lines + 1, false, notes);
  }

  Syntax syntax() {
    return sample.syntax();
  }

  /** The sample's rows of data. */
  List<SampleRow> body() {
    return sample.from(settings.hasHeader() ? 1 : 0);
  }

  /** An error about the header. */
  BrokenInputException broken(String reason, String resolution) {
    return new BrokenInputException(0, headerLine, reason, resolution);
  }
}

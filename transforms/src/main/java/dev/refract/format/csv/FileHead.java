package dev.refract.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.format.BrokenInputException;
import dev.refract.format.InputWindow;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.Columns;
import dev.refract.schemas.Limits;
import dev.refract.schemas.RecordSchema;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the top of a file says of the rest. Each split reads it for itself.
 *
 * @param lines the lines before the first row of data
 * @param headerLine the header's line
 * @param ownLineEnd whether the header ends as the declared schema's output does
 */
record FileHead(Syntax syntax, Header header, long lines, long headerLine, boolean ownLineEnd) {
  private static final Pattern EXCEL_HINT = Pattern.compile("(?i)\"?sep=([^\"\r\n])\"?[\r\n]");

  /** Reads from the start of a file up to its first row of data; nothing if it has no header. */
  static Optional<FileHead> read(
      InputWindow window, CsvInput settings, @Nullable RecordSchema declared) throws IOException {
    RowReader lines = new RowReader(window, Syntax.LINES, settings.options(), 0);
    for (int left = settings.skipLines().orElse(0); left > 0; left--) {
      if (!lines.next()) {
        return Optional.empty();
      }
    }
    String separator = settings.separator();
    String start =
        new String(
            window.bytes(),
            window.position(),
            Math.min(12, window.limit() - window.position()),
            UTF_8);
    Matcher hint = EXCEL_HINT.matcher(start);
    if (hint.lookingAt() && settings.hasHeader() && lines.next() && separator == null) {
      separator = hint.group(1);
    }
    long skipped = lines.linesRead();
    SyntaxFinder finder = new SyntaxFinder(window, settings, separator, declared);
    Sample sample = finder.best(lines.nextOffset(), skipped + 1);
    if (!settings.hasHeader()) {
      return Optional.of(
          new FileHead(
              sample.syntax(),
              Header.numbered(width(sample, declared)),
              skipped,
              skipped + 1,
              false));
    }
    RowReader rows = new RowReader(window, sample.syntax(), settings.options(), skipped);
    int ownWidth =
        declared == null || declared.dialect().header() ? 0 : Columns.of(declared.type()).size();
    boolean nullRecords = false;
    while (rows.next()) {
      nullRecords |= rows.row().size() == ownWidth;
      List<String> cells = rows.row().texts();
      if (!Header.isEmpty(cells) || rows.row().size() > Limits.COLUMNS) {
        refuseTitle(
            rows,
            declared == null ? titleEnd(settings, sample, finder) : namesLine(cells, finder),
            skipped);
        checkHeader(rows);
        return Optional.of(
            new FileHead(
                sample.syntax(),
                Header.of(cells),
                rows.linesRead(),
                rows.linesRead() - rows.row().lines() + 1,
                declared != null && rows.endsWith(declared.dialect().lineDelimiter())));
      }
    }
    if (nullRecords && settings.header() == null) {
      throw rows.broken(
          "the file holds nothing but empty cells, expected a header",
          "--no-input-header if they are records, or --input-header if it is empty");
    }
    return Optional.empty();
  }

  /** With no header, the schema says how wide a row is, unless all rows have further cells. */
  private static int width(Sample sample, @Nullable RecordSchema declared) {
    if (declared == null) {
      return sample.usualWidth();
    }
    int width = Columns.of(declared.type()).size();
    return sample.countOfWidth(width, 0) > 0 ? width : Math.max(width, sample.usualWidth());
  }

  private static OptionalInt titleEnd(CsvInput settings, Sample best, SyntaxFinder finder) {
    return settings.skipLines().equals(OptionalInt.of(0)) || best.rows().isEmpty()
        ? OptionalInt.empty()
        : Titles.headerLine(best, finder.samples());
  }

  /** The line that holds the schema's names, if the first row has none. */
  private static OptionalInt namesLine(List<String> first, SyntaxFinder finder) {
    return finder.namesIn(first) > 0
        ? OptionalInt.empty()
        : finder.samples().stream()
            .flatMap(sample -> sample.rows().stream())
            .filter(row -> finder.namesIn(row.cells()) > 0)
            .max(Comparator.comparingInt(row -> finder.namesIn(row.cells())))
            .stream()
            .mapToInt(Sample.Line::number)
            .findAny();
  }

  private static void refuseTitle(RowReader rows, OptionalInt headerLine, long skipped) {
    if (headerLine.isPresent()) {
      long above = skipped + headerLine.getAsInt() - 1;
      throw rows.broken(
          "this looks like a title, with the header on line " + (above + 1),
          "--skip-lines "
              + above
              + "; if this line is the header, --skip-lines 0 or another --input-separator; if the file has none, --no-input-header");
    }
  }

  private static void checkHeader(RowReader rows) {
    try {
      rows.check();
    } catch (BadDataException e) {
      throw rows.broken("in the header, " + e.reason(), e.resolution());
    }
    if (rows.row().size() > Limits.COLUMNS) {
      throw rows.broken(
          "the header has "
              + rows.row().size()
              + " cells, more than the limit of "
              + Limits.COLUMNS
              + " columns",
          "check the separator and the line ends, or cut the file into narrower ones");
    }
  }

  /** A complaint about the header. */
  BrokenInputException broken(String reason, String resolution) {
    return new BrokenInputException(0, headerLine, reason, resolution);
  }
}

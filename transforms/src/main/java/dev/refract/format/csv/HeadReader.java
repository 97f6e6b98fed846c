package dev.refract.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.format.BrokenInputException;
import dev.refract.format.InputWindow;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads from the start of a file up to its first row of data. */
final class HeadReader {
  private static final Pattern EXCEL_HINT = Pattern.compile("(?i)(\"?)sep=([^\"\r\n])\"?[\r\n]");

  private final InputWindow window;
  private final List<String> notes = new ArrayList<>();
  private CsvInput settings;
  private long skipped;

  HeadReader(InputWindow window, CsvInput settings) {
    this.window = window;
    this.settings = settings;
  }

  /** Returns null if the file ends before its header. */
  @Nullable FileHead read() throws IOException {
    if (!skipLines(settings.skipLines().orElse(0))) {
      return null;
    }
    if (settings.hasHeader()) {
      obeyExcelHint();
    }
    SyntaxFinder finder = new SyntaxFinder(window, settings);
    if (settings.declared() != null && settings.hasHeader() && skipToNames(finder)) {
      finder = new SyntaxFinder(window, settings);
    }
    Sample sample = finder.best(window.offsetOf(window.position()), skipped + 1);
    refuseUnusualSeparator(sample, finder);
    EscapeStyle.note(sample, settings).ifPresent(notes::add);
    if (!settings.hasHeader()) {
      return FileHead.withoutHeader(settings, sample, skipped, notes);
    }
    refuseTitle(sample, finder);
    return readHeader(sample, finder);
  }

  private boolean skipLines(int count) throws IOException {
    RowReader lines = new RowReader(window, Syntax.LINES, settings.options(), 0);
    for (int left = count; left > 0; left--) {
      if (!lines.next()) {
        return false;
      }
    }
    skipped += count;
    return true;
  }

  /** Excel takes a first line such as {@code sep=;} for the separator. */
  private void obeyExcelHint() throws IOException {
    int length = Math.min(12, window.limit() - window.position());
    Matcher hint = EXCEL_HINT.matcher(new String(window.bytes(), window.position(), length, UTF_8));
    if (hint.lookingAt() && (hint.group(1).isEmpty() || dividesNextRow(hint.group(2)))) {
      skipLines(1);
      if (settings.separator() == null) {
        settings = new CsvInput(settings.options(), hint.group(2), settings.declared());
      }
    }
  }

  /** In quotes, the hint may also be the name of a file's only column. */
  private boolean dividesNextRow(String hinted) throws IOException {
    String separator = settings.separator();
    List<String> possible = separator == null ? SyntaxFinder.USUAL_SEPARATORS : List.of(separator);
    return possible.contains(hinted)
        && Sample.of(window, Syntax.of(hinted, Quoting.USUAL)).from(1).stream()
            .anyMatch(row -> row.width() > 1);
  }

  /** Skips the lines above the row that holds the schema's names, unless they may be records. */
  private boolean skipToNames(SyntaxFinder finder) {
    Titles.Found found = Titles.aboveNames(finder, settings).orElse(null);
    if (found == null) {
      return false;
    }
    if (found.mayHoldRecords()) {
      throw titleError(found);
    }
    int lines = found.header().line() - 1;
    window.advanceTo(window.position() + found.header().distance());
    skipped += lines;
    notes.add(
        "skipped "
            + lines
            + (lines == 1 ? " line" : " lines")
            + " above the header, which is the row with the schema's names");
    return true;
  }

  private void refuseUnusualSeparator(Sample sample, SyntaxFinder finder) throws IOException {
    if (settings.options().get(CsvOptions.INPUT_SEPARATOR).isPresent()
        || finder.schemaFit(sample) > 0) {
      return;
    }
    Syntax other = UnusualSeparators.find(window, sample).orElse(null);
    if (other != null) {
      throw broken(
          "the separator looks like " + other.separatorName(),
          "--input-separator "
              + other.separatorName()
              + "; if it is not, --input-separator "
              + sample.syntax().separatorName());
    }
  }

  /** With no schema, nothing confirms where the header is, so a title is not skipped unasked. */
  private void refuseTitle(Sample sample, SyntaxFinder finder) {
    if (settings.declared() == null && !settings.skipLines().equals(Optional.of(0))) {
      Titles.Found found = Titles.aboveTable(sample, finder.samples()).orElse(null);
      if (found != null) {
        throw titleError(found);
      }
    }
  }

  private @Nullable FileHead readHeader(Sample sample, SyntaxFinder finder) throws IOException {
    RowReader rows = new RowReader(window, sample.syntax(), settings.options(), skipped);
    CsvDialect own = settings.schemaDialect();
    // If the schema writes no header, empty rows of its width may be its own records of nulls.
    int ownWidth = own.header() ? 0 : settings.schemaColumns().size();
    boolean nullRecords = false;
    while (rows.next()) {
      Row row = rows.row();
      SampleRow names = SampleRow.of(row);
      if (!row.isComment() && (!names.isEmpty() || row.size() > Limits.COLUMNS)) {
        checkHeader(rows);
        refuseRecord(rows, names, sample, finder);
        return new FileHead(
            settings,
            sample,
            Header.of(names),
            rows.linesRead(),
            rows.line(),
            rows.endsWith(own.lineDelimiter()),
            notes);
      }
      nullRecords |= !row.isComment() && row.size() == ownWidth;
    }
    if (nullRecords && settings.assumesHeader()) {
      throw rows.broken(
          "the file holds nothing but empty cells, expected a header",
          "--no-input-header --keep-empty-rows if they are records, or --input-header if it is empty");
    }
    return null;
  }

  private void refuseRecord(RowReader rows, SampleRow names, Sample sample, SyntaxFinder finder) {
    if (settings.assumesHeader()
        && finder.namesIn(names.texts()) == 0
        && NamesOrValues.isRecord(names, sample.from(1))) {
      throw rows.broken(
          rows.excerpt() + " looks like a record, expected a header",
          "--no-input-header if it is a record, or --input-header if it is the header");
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

  private BrokenInputException titleError(Titles.Found found) {
    long above = skipped + found.header().line() - 1;
    return broken(
        "this looks like a title, with the header on line " + (above + 1),
        (found.isComment() ? "--comment '#' or " : "")
            + "--skip-lines "
            + above
            + "; if this line is the header, --skip-lines 0 or another --input-separator; "
            + "if the file has none, --no-input-header");
  }

  private BrokenInputException broken(String reason, String resolution) {
    return new BrokenInputException(
        window.offsetOf(window.position()), skipped + 1, reason, resolution);
  }
}

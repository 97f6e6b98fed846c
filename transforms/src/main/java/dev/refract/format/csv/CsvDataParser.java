package dev.refract.format.csv;

import static java.util.Objects.requireNonNull;

import dev.refract.format.DataParser;
import dev.refract.format.InputWindow;
import dev.refract.format.SplitParsingContext;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.Limits;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.RecordSettable;
import java.io.IOException;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Finds the rows of a split, which starts at one, and hands the well-formed ones to a reader. */
final class CsvDataParser implements DataParser {
  /** Takes the rows of one file, or throws a {@link BadDataException}. */
  interface Reader {
    void read(Row row);
  }

  private final CsvInput settings;
  private final BiFunction<FileHead, RecordSettable, Reader> binder;
  private @Nullable RecordSettable output;

  CsvDataParser(CsvInput settings, BiFunction<FileHead, RecordSettable, Reader> binder) {
    this.settings = settings;
    this.binder = binder;
  }

  @Override
  public void bindOutput(RecordSettable output) {
    this.output = output;
  }

  @Override
  public void parseSplit(SplitParsingContext context) throws IOException {
    RecordSchema schema = requireNonNull(output).schema();
    RecordSchema declared = schema.origin() == RecordSchema.Origin.DECLARED ? schema : null;
    int maxRecordSize = settings.options().maxRecordSize();
    try (InputWindow top = new InputWindow(context.input(), 0, maxRecordSize)) {
      FileHead head = FileHead.read(top, settings, declared).orElse(null);
      if (head != null && context.start() == 0) {
        parseRows(top, head, head.lines(), context);
      } else if (head != null) {
        try (InputWindow window =
            new InputWindow(context.input(), context.start(), maxRecordSize)) {
          parseRows(window, head, 0, context);
        }
      }
    }
  }

  private void parseRows(
      InputWindow window, FileHead head, long linesRead, SplitParsingContext context)
      throws IOException {
    Reader reader = binder.apply(head, requireNonNull(output));
    RowReader rows = new RowReader(window, head.syntax(), settings.options(), linesRead);
    int width = head.header().width();
    int least = settings.padsShortRows() ? 1 : head.header().namedWidth();
    long end = context.end();
    while (rows.nextOffset() < end && rows.next()) {
      if (width == 1 || !rows.row().isBlank()) {
        parseRow(rows, reader, least, head, context);
      }
    }
    context.setLineCount(rows.linesRead());
  }

  private void parseRow(
      RowReader rows, Reader reader, int least, FileHead head, SplitParsingContext context) {
    rows.startRecord(context);
    try {
      rows.check();
      Row row = rows.row();
      if (row.size() < least || row.size() > head.header().width()) {
        throw ragged(row, head);
      }
      reader.read(row);
    } catch (BadDataException e) {
      context.rejectRecord(e);
      return;
    }
    context.publishRecord();
  }

  private BadDataException ragged(Row row, FileHead head) {
    int cells = row.size();
    int width = head.header().width();
    String separator = head.syntax().separatorName();
    return new BadDataException(
        "bad-record",
        "found "
            + cells
            + (cells == 1 ? " cell" : " cells")
            + ", expected "
            + width
            + (settings.hasHeader() ? " as in the header" : "")
            + ", separated by "
            + separator,
        cells < width
            ? "mend the row, name another --input-separator, or read its missing cells as null with --on-short-row null"
            : head.syntax().separator().equals(",") && mayHaveDecimalComma(row)
                ? "remove the extra cells, or quote a value that holds the separator; a number such as 12,5 then needs --decimal-comma too"
                : "remove the extra cells, quote a value that holds the separator, name another --input-separator, "
                    + "or pass over a title with --skip-lines");
  }

  /** Whether two bare cells side by side could be the halves of one number. */
  private static boolean mayHaveDecimalComma(Row row) {
    for (int i = 1; i < Math.min(row.size(), Limits.COLUMNS); i++) {
      if (isBareNumber(row, i) && isBareNumber(row, i - 1)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isBareNumber(Row row, int cell) {
    if (row.isNull(cell) || row.isQuoted(cell)) {
      return false;
    }
    byte[] bytes = row.bytes(cell);
    int at = row.start(cell) + (bytes[row.start(cell)] == '-' ? 1 : 0);
    while (at < row.end(cell) && bytes[at] >= '0' && bytes[at] <= '9') {
      at++;
    }
    return at == row.end(cell);
  }
}

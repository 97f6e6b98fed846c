package dev.refract.format.csv;

import static java.util.Objects.requireNonNull;

import dev.refract.format.DataParser;
import dev.refract.format.Input;
import dev.refract.format.InputWindow;
import dev.refract.format.SplitParsingContext;
import dev.refract.format.ValueParser;
import dev.refract.schemas.BadDataException;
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

  private final BiFunction<FileHead, RecordSettable, Reader> readers;
  private CsvInput settings;
  private @Nullable RecordSettable output;

  CsvDataParser(CsvInput settings, BiFunction<FileHead, RecordSettable, Reader> readers) {
    this.settings = settings;
    this.readers = readers;
  }

  @Override
  public void bindOutput(RecordSettable output) {
    this.output = output;
    if (output.schema().origin() == RecordSchema.Origin.DECLARED) {
      settings = settings.withSchema(output.schema());
    }
  }

  @Override
  public void parseSplit(SplitParsingContext context) throws IOException {
    try (InputWindow top = new InputWindow(context.input(), 0, settings.options())) {
      FileHead head = new HeadReader(top, settings).read();
      if (head == null) {
        return;
      }
      if (context.start() == 0) {
        head.notes().forEach(context::note);
        parseRows(top, head, head.lines(), context);
      } else {
        try (InputWindow window =
            new InputWindow(context.input(), context.start(), settings.options())) {
          parseRows(window, head, 0, context);
        }
      }
    }
  }

  @Override
  public ValueParser parseValues(Input first, SplitParsingContext context) throws IOException {
    return parseValues(first);
  }

  ValueParser parseValues(Input first) throws IOException {
    FileHead head = ValueRows.headOf(first, settings);
    Row row = Row.withoutEnd(head.syntax());
    RowChecker checker = new RowChecker(head);
    Reader reader = readers.apply(head, requireNonNull(output));
    return (text, from, to) -> {
      row.scan(text, from, to, false);
      QuoteFaults.check(row, head.syntax());
      checker.check(row);
      reader.read(row);
    };
  }

  private void parseRows(
      InputWindow window, FileHead head, long linesRead, SplitParsingContext context)
      throws IOException {
    Reader reader = readers.apply(head, requireNonNull(output));
    RowChecker checker = new RowChecker(head);
    RowReader rows = new RowReader(window, head.syntax(), settings.options(), linesRead);
    StrayQuotes strays =
        new StrayQuotes(head.syntax(), head.header().namedWidth(), settings.nullTexts());
    boolean quotesMayBeText =
        settings.quote().isEmpty()
            && settings.escape().isEmpty()
            && !strays.quotesAreMeant(head.sample());
    boolean keepsBlankLines = head.header().width() == 1;
    Row row = rows.row();
    boolean followsGap = false;
    long end = context.end();
    while (rows.nextOffset() < end && rows.next()) {
      if (quotesMayBeText && row.lines() > 1) {
        refuseHiddenRows(rows, strays, context);
      }
      if (checker.isEmpty(row)) {
        context.skipEmptyRow();
        followsGap = true;
      } else if (row.isComment() || (!keepsBlankLines && row.isBlank())) {
        followsGap = true;
      } else {
        parseRow(rows, checker, reader, followsGap, context);
        followsGap = false;
      }
    }
    context.setLineCount(rows.linesRead());
  }

  private static void refuseHiddenRows(
      RowReader rows, StrayQuotes strays, SplitParsingContext context) {
    Row row = rows.row();
    if (!strays.mayHideRows(row)) {
      return;
    }
    if (strays.isTooDoubtful(row)) {
      throw rows.broken(
          "a quote here joins " + row.lines() + " lines, each of which looks like a full row",
          "--input-quote none if quotes are text in this file, "
              + "or --input-quote '\"' if these lines are one record");
    }
    context.note(
        "lines that each look like a row are read as one record, since quotes join them; "
            + "--input-quote none reads quotes as text");
  }

  private static void parseRow(
      RowReader rows,
      RowChecker checker,
      Reader reader,
      boolean followsGap,
      SplitParsingContext context) {
    rows.startRecord(context);
    try {
      rows.check();
      checker.check(rows.row());
      reader.read(rows.row());
    } catch (BadDataException e) {
      context.rejectRecord(e);
      return;
    }
    if (rows.isLast() && NonRecordRows.mayBeFooter(rows.row(), followsGap)) {
      context.note(
          "a file's last row looks like a total or a footer, and is read as a record; "
              + "--skip-last-lines 1 drops it");
    }
    context.publishRecord();
  }
}

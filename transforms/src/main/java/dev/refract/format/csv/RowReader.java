package dev.refract.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.format.BrokenInputException;
import dev.refract.format.FormatOptions;
import dev.refract.format.InputWindow;
import dev.refract.format.SplitParsingContext;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.json.JsonText;
import dev.refract.schemas.text.Utf8;
import java.io.IOException;

/** Steps through the rows of a window. A row's bytes last until the next is found. */
final class RowReader {
  private final InputWindow window;
  private final Syntax syntax;
  private final FormatOptions options;
  private final int maxRecordSize;
  private final Row row;
  private long linesRead;
  private long offset;

  /** The array that holds the row as it is written. */
  private byte[] raw = {};

  /** Starts at the window's position, after some lines of the split. */
  RowReader(InputWindow window, Syntax syntax, FormatOptions options, long linesRead) {
    this.window = window;
    this.syntax = syntax;
    this.options = options;
    this.maxRecordSize = options.maxRecordSize();
    this.row = new Row(syntax);
    this.linesRead = linesRead;
  }

  /**
   * Moves to the next row, if there is one.
   *
   * @throws BrokenInputException if its quotes leave in doubt where it ends
   */
  boolean next() throws IOException {
    return read(false);
  }

  /** Reads the rest of a row, supposing that the position is on a later line of a quoted cell. */
  boolean nextFromInsideQuotes() throws IOException {
    return read(true);
  }

  private boolean read(boolean inQuotes) throws IOException {
    if (window.position() == window.limit() && !window.fill()) {
      return false;
    }
    // The window doubles as it fills, so starting over costs no more than a constant factor.
    boolean more = true;
    while (!row.scan(window.bytes(), window.position(), window.limit(), inQuotes) && more) {
      more = window.fill();
    }
    offset = nextOffset();
    if (raw != window.bytes()) {
      raw = window.bytes();
    }
    linesRead += row.lines();
    if (row.isUnclosed() || row.lines() > 1) {
      checkQuotes();
    }
    if (!more && row.next() == window.limit() && row.next() - row.textStart() > maxRecordSize) {
      skipOversizedRow();
    } else {
      window.advanceTo(row.next());
    }
    return true;
  }

  /** A quote left open runs on to the next, so a fault in a row of several lines may hide rows. */
  private void checkQuotes() {
    if (isTooLarge()) {
      throw broken(
          options.recordTooLarge().reason() + ", or a quote in it is not closed",
          QuoteFaults.advice(row, syntax) + "; or raise --max-record-size");
    }
    if (row.isUnclosed() || row.cellWithStrayText() >= 0) {
      throw broken(
          "a quote in this row is not closed, so the next row cannot be found: " + excerpt(),
          QuoteFaults.advice(row, syntax));
    }
  }

  /** Steps over a row that may go on past the window, unless a quote could hide its end. */
  private void skipOversizedRow() throws IOException {
    boolean cutShort = window.isFull() && row.textEnd() == window.limit();
    window.advanceTo(row.next());
    // The window is about to be refilled, but the bad record must still be shown.
    raw = raw.clone();
    byte last = cutShort ? 0 : raw[window.limit() - 1];
    while (window.position() < window.limit() || window.fill()) {
      byte next = window.bytes()[window.position()];
      if (last == '\n' || (last == '\r' && next != '\n')) {
        return;
      }
      if (next == syntax.quoting().quote()
          || syntax.quoting().escapesEverywhere()
          || !syntax.customEnd().isEmpty()) {
        throw new BrokenInputException(offset, line(), options.recordTooLarge());
      }
      window.advanceTo(window.position() + 1);
      last = next;
    }
  }

  /** Throws a {@link BadDataException} if the row's cells cannot be trusted. */
  void check() {
    if (isTooLarge()) {
      throw options.recordTooLarge();
    }
    if (!row.isAscii()) {
      Utf8.check(raw, row.textStart(), row.textEnd());
    }
    QuoteFaults.check(row, syntax);
  }

  /** Whether only blank lines follow the row, as far as the window reaches. */
  boolean isLast() {
    int at = window.position();
    while (at < window.limit() && JsonText.isSpace(window.bytes()[at])) {
      at++;
    }
    return at == window.limit();
  }

  boolean isTooLarge() {
    return row.textEnd() - row.textStart() > maxRecordSize;
  }

  String excerpt() {
    return BadDataException.excerpt(raw, row.textStart(), row.textEnd() - row.textStart());
  }

  /** Whether the row is followed by exactly this line delimiter. */
  boolean endsWith(String delimiter) {
    return new String(raw, row.textEnd(), row.next() - row.textEnd(), UTF_8).equals(delimiter);
  }

  Row row() {
    return row;
  }

  void startRecord(SplitParsingContext context) {
    context.startRecord(offset, line(), raw, row.textStart(), row.textEnd());
  }

  /** The offset at which the next row starts. */
  long nextOffset() {
    return window.offsetOf(window.position());
  }

  /** The row's first line. */
  long line() {
    return linesRead - row.lines() + 1;
  }

  long linesRead() {
    return linesRead;
  }

  BrokenInputException broken(String reason, String resolution) {
    return new BrokenInputException(offset, line(), reason, resolution);
  }
}

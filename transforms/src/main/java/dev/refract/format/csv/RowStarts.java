package dev.refract.format.csv;

import dev.refract.format.BrokenInputException;
import dev.refract.format.FormatOptions;
import dev.refract.format.Input;
import dev.refract.format.InputWindow;
import dev.refract.schemas.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds offsets at which rows certainly start, without reading all that comes before them.
 *
 * <p>A line either starts a row or continues a quoted cell. Both readings are followed until they
 * meet at the start of a row. If one first hits damage that would fail the run, the other is taken.
 * That is safe: if the damaged reading was the true one, the split before hits the same damage, and
 * the first failure in a file is the one reported.
 */
final class RowStarts {
  private static final long NONE = Long.MAX_VALUE;
  private static final int MIN_SEARCH_BYTES = 1 << 16;

  private final Input input;
  private final Syntax syntax;
  private final FormatOptions options;
  private final int maxRecordSize;
  private long freeOfQuotesUpTo;

  RowStarts(Input input, Syntax syntax, FormatOptions options) {
    this.input = input;
    this.syntax = syntax;
    this.options = options;
    this.maxRecordSize = options.maxRecordSize();
  }

  /** The starts of splits of about a size, of which all but the first lie past an offset. */
  List<Long> every(long size, long firstRow) throws IOException {
    List<Long> starts = new ArrayList<>(List.of(0L));
    long reached = firstRow;
    for (long target : input.evenOffsets(size)) {
      if (target > reached) {
        reached = lineAfter(target - 1);
        long start =
            reached < input.size() ? rowFrom(reached, Math.max(size, MIN_SEARCH_BYTES)) : NONE;
        if (start < input.size()) {
          starts.add(start);
          reached = start;
        }
      }
    }
    return starts;
  }

  /** The start of a later line, which no escape joins to the one before it. */
  private long lineAfter(long offset) throws IOException {
    try (InputWindow window = new InputWindow(input, offset, options)) {
      RowReader lines = new RowReader(window, Syntax.LINES, options, 0);
      if (!lines.next()) {
        return NONE;
      }
      // The end of the first line may be all that was seen of it.
      boolean mayBeJoined = syntax.quoting().escapesEverywhere();
      while (mayBeJoined) {
        if (!lines.next()) {
          return NONE;
        }
        mayBeJoined = mayBeJoined(lines, window);
      }
      return lines.nextOffset();
    }
  }

  private boolean mayBeJoined(RowReader lines, InputWindow window) {
    int escape = syntax.quoting().escape();
    return lines.isTooLarge()
        || lines.row().endsWith(escape)
        || (window.position() < window.limit() && window.bytes()[window.position()] == escape);
  }

  /** The start of a row at or after a line's start, or {@link #NONE} if none is sure. */
  private long rowFrom(long line, long mostBytes) throws IOException {
    if (syntax.quoting().quote() == Quoting.NONE || !hasQuoteInReach(line)) {
      return line;
    }
    try (InputWindow one = new InputWindow(input, line, options);
        InputWindow other = new InputWindow(input, line, options)) {
      RowReader ahead = new RowReader(one, syntax, options, 0);
      RowReader behind = new RowReader(other, syntax, options, 0);
      try {
        ahead.nextFromInsideQuotes();
      } catch (BrokenInputException e) {
        return line;
      }
      while (behind.nextOffset() != ahead.nextOffset()) {
        if (behind.nextOffset() - line > mostBytes) {
          return NONE;
        }
        try {
          behind.next();
        } catch (BrokenInputException e) {
          break;
        }
        if (behind.nextOffset() > ahead.nextOffset()) {
          RowReader overtaken = ahead;
          ahead = behind;
          behind = overtaken;
        }
      }
      return ahead.nextOffset();
    }
  }

  /** Whether a cell that is open at an offset could be closed within the size of a record. */
  private boolean hasQuoteInReach(long offset) throws IOException {
    freeOfQuotesUpTo = Math.max(freeOfQuotesUpTo, offset);
    try (InputWindow window = new InputWindow(input, freeOfQuotesUpTo, options)) {
      do {
        int at =
            Words.indexOf(
                window.bytes(), window.position(), window.limit(), syntax.quoting().quote());
        freeOfQuotesUpTo = window.offsetOf(at);
        if (at < window.limit()) {
          return true;
        }
        window.advanceTo(at);
      } while (freeOfQuotesUpTo - offset <= maxRecordSize && window.fill());
    }
    return false;
  }
}

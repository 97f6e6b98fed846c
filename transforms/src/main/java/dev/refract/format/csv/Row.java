package dev.refract.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.schemas.text.Words;

/**
 * Finds one row's cells and its end, in bytes. This is all of the grammar: RFC 4180, in which
 * spaces may also surround a quoted cell and a quote inside an unquoted cell is text, with escapes
 * and comments if the syntax has them.
 */
final class Row extends Cells {
  private static final long PAST_LINE_BREAKS = Words.repeat('\r' + 1);

  private final byte[] separator;
  private final byte[] customEnd;
  private final byte[] comment;
  private final int quote;
  private final int escape;
  private final boolean escapesEverywhere;
  private final int space;
  private final boolean padded;
  private final boolean endsAtLineBreak;
  private final long separators;
  private final long customEnds;
  private final long quotes;
  private final long escapes;

  /** How many bytes past a row could change where it ends. */
  private final int lookahead;

  private int limit;
  private int start;
  private int end;
  private int next;
  private int lines;
  private boolean spaced;
  private int cellWithStrayText;
  private boolean unclosed;
  private long bitsSeen;

  Row(Syntax syntax) {
    this(syntax, true);
  }

  private Row(Syntax syntax, boolean endsAtLineBreak) {
    this.endsAtLineBreak = endsAtLineBreak;
    separator = syntax.separator().getBytes(UTF_8);
    customEnd = (endsAtLineBreak ? syntax.customEnd() : "").getBytes(UTF_8);
    comment = syntax.comment().getBytes(UTF_8);
    quote = syntax.quoting().quote();
    escape = syntax.quoting().escape();
    escapesEverywhere = syntax.quoting().escapesEverywhere();
    space = separator[0] == ' ' || syntax.customEnd().startsWith(" ") ? Quoting.NONE : ' ';
    padded = syntax.padded();
    separators = Words.repeat(separator[0]);
    customEnds = Words.repeat(customEnd.length == 0 ? '\n' : customEnd[0]);
    quotes = Words.repeat(quote);
    escapes = escape == Quoting.NONE ? quotes : Words.repeat(escape);
    lookahead = customEnd.length + (escapesEverywhere ? 1 : 0);
  }

  /** A row that is all of the text it is given, line breaks included. */
  static Row withoutEnd(Syntax syntax) {
    return new Row(syntax, false);
  }

  /**
   * Reads the row at an index as if the input ended at the limit.
   *
   * @param inQuotes whether the index follows a line break inside a quoted cell
   * @return whether the row is the same whatever lies past the limit
   */
  boolean scan(byte[] bytes, int from, int limit, boolean inQuotes) {
    if (this.bytes != bytes) {
      this.bytes = bytes;
    }
    this.limit = limit;
    clear();
    start = from;
    spaced = false;
    lines = inQuotes ? 2 : 1;
    cellWithStrayText = -1;
    unclosed = false;
    bitsSeen = 0;
    int at = inQuotes ? quotedCell(from) : isComment(from) ? lineEnd(from) : cell(from);
    while (at < limit && bytes[at] == separator[0] && !isCustomEnd(at)) {
      at = cell(at + separator.length);
    }
    end = at;
    if (isCustomEnd(at)) {
      next = at + customEnd.length;
    } else {
      next = at == limit ? at : at + (isCrLf(at) ? 2 : 1);
    }
    return next + lookahead < limit;
  }

  private boolean isComment(int at) {
    return comment.length > 0 && holds(at, comment);
  }

  private int lineEnd(int from) {
    int at = from;
    while (at < limit && bytes[at] != '\n' && bytes[at] != '\r' && !isCustomEnd(at)) {
      at++;
    }
    return at;
  }

  private int cell(int from) {
    int text = from;
    int first = skipSpaces(from);
    if (first > from && size() > 0) {
      spaced = true;
      text += padded ? 1 : 0;
    }
    if (first < limit && bytes[first] == quote) {
      return quotedCell(first + 1);
    }
    int stop = cellEnd(first);
    if (escapesEverywhere) {
      return escapedCell(text, stop);
    }
    add(text, stop, PLAIN);
    return stop;
  }

  /** Reads an unquoted cell, which goes on past its first stop if that is escaped. */
  private int escapedCell(int from, int firstStop) {
    int copyStart = unescaped.length();
    int copied = from;
    int stop = firstStop;
    // \N stays as it is written, to be found as a null marker.
    while (stop != from + 2 || bytes[from] != escape || bytes[from + 1] != 'N') {
      // MySQL escapes the LF of a CRLF, but not its CR.
      if (stop + 2 < limit
          && bytes[stop] == '\r'
          && bytes[stop + 1] == escape
          && bytes[stop + 2] == '\n') {
        stop = cellEnd(stop + 1);
        lines++;
      }
      int mark = Words.indexOf(bytes, copied, stop, escape);
      if (mark == stop || mark + 1 == limit) {
        break;
      }
      unescaped.append(bytes, copied, mark - copied);
      copied = unescape(mark);
      stop = copied > stop ? cellEnd(copied) : stop;
    }
    addCell(from, copyStart, copied, stop, PLAIN);
    return stop;
  }

  private int quotedCell(int from) {
    int copyStart = unescaped.length();
    int copied = from;
    int at = nextMark(from);
    for (;
        at + 1 < limit && (bytes[at + 1] == quote || bytes[at] == escape);
        at = nextMark(copied)) {
      if (bytes[at] == escape) {
        unescaped.append(bytes, copied, at - copied);
        copied = unescape(at);
      } else {
        unescaped.append(bytes, copied, at + 1 - copied);
        copied = at + 2;
      }
    }
    if (at == limit || bytes[at] == escape) {
      unclosed = true;
      add(from, from, QUOTED);
      return limit;
    }
    addCell(from, copyStart, copied, at, QUOTED);
    int after = skipSpaces(at + 1);
    int stop = cellEnd(after);
    if (stop > after && cellWithStrayText < 0) {
      cellWithStrayText = size() - 1;
    }
    return stop;
  }

  /** Adds a cell, of which the part before {@code copied} has been unescaped already. */
  private void addCell(int from, int copyStart, int copied, int stop, int form) {
    if (copied == from) {
      add(from, stop, form);
    } else {
      add(copyStart, unescaped.append(bytes, copied, stop - copied).length(), form | UNESCAPED);
    }
  }

  /** Copies what the escape at an index stands for, and returns the index after it. */
  private int unescape(int at) {
    byte escaped = bytes[at + 1];
    bitsSeen |= escaped;
    if (escaped == '\n' || escaped == '\r') {
      int length = isCrLf(at + 1) ? 2 : 1;
      unescaped.append(bytes, at + 1, length);
      lines++;
      return at + 1 + length;
    }
    int meaning = Quoting.meaningOf(escaped);
    if (meaning == Quoting.NONE) {
      unescaped.append(bytes, at, 2);
    } else {
      unescaped.append((byte) meaning);
    }
    return at + 2;
  }

  /** The index of the next quote or escape, or the limit. Counts the lines on the way. */
  private int nextMark(int from) {
    for (int at = find(from, quotes, escapes); ; at = find(at + 1, quotes, escapes)) {
      if (at == limit || bytes[at] == quote || bytes[at] == escape) {
        return at;
      }
      lines += bytes[at] == '\n' || (bytes[at] == '\r' && !isCrLf(at)) ? 1 : 0;
    }
  }

  private int cellEnd(int from) {
    for (int at = find(from, separators, customEnds); ; at = find(at + 1, separators, customEnds)) {
      if (at == limit) {
        return at;
      }
      byte found = bytes[at];
      if ((found == separator[0] && (separator.length == 1 || holds(at, separator)))
          || ((found == '\n' || found == '\r') && endsAtLineBreak)
          || isCustomEnd(at)) {
        return at;
      }
    }
  }

  /** The index of either of two repeated bytes or of what may be a line break, or the limit. */
  private int find(int from, long one, long other) {
    for (int at = from; at < limit; at += Long.BYTES) {
      long word = Words.at(bytes, at);
      bitsSeen |= word;
      long found =
          Words.equalTo(word, one)
              | Words.equalTo(word, other)
              | Words.below(word, PAST_LINE_BREAKS);
      if (found != 0) {
        return Math.min(at + Words.first(found), limit);
      }
    }
    return limit;
  }

  private int skipSpaces(int from) {
    int at = from;
    while (at < limit && bytes[at] == space) {
      at++;
    }
    return at;
  }

  private boolean isCrLf(int at) {
    return bytes[at] == '\r' && at + 1 < limit && bytes[at + 1] == '\n';
  }

  private boolean isCustomEnd(int at) {
    return customEnd.length > 0 && holds(at, customEnd);
  }

  private boolean holds(int at, byte[] mark) {
    return Words.startsWith(bytes, at, limit, mark);
  }

  boolean isComment() {
    return size() == 0;
  }

  /** The row's text, or the start of a very long one. */
  String asWritten() {
    return new String(bytes, start, Math.min(end - start, 1 << 16), UTF_8);
  }

  boolean endsWith(int mark) {
    return end > start && bytes[end - 1] == mark;
  }

  int textStart() {
    return start;
  }

  /** Where the row's text stops, before its line break. */
  int textEnd() {
    return end;
  }

  /** Where the next row starts. */
  int next() {
    return next;
  }

  int lines() {
    return lines;
  }

  boolean hasCustomEnd() {
    return isCustomEnd(end);
  }

  /** Whether a space follows any separator. */
  boolean isSpaced() {
    return spaced;
  }

  /** The first cell in which text follows the closing quote, or -1. */
  int cellWithStrayText() {
    return cellWithStrayText;
  }

  /** True only if all of the row's bytes are ASCII, though not whenever they are. */
  boolean isAscii() {
    return (bitsSeen & Words.HIGH_BITS) == 0;
  }

  boolean isUnclosed() {
    return unclosed;
  }
}

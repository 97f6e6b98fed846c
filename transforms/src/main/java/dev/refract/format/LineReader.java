package dev.refract.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.json.JsonText;
import dev.refract.schemas.text.Utf8;
import dev.refract.schemas.text.Words;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** Finds the lines that start in a split. A line's bytes last until the next is found. */
public final class LineReader implements Closeable {
  private static final long LINE_FEEDS = Words.repeat('\n');
  private static final long PAST_LINE_ENDS = Words.repeat('\r' + 1);

  private final InputWindow window;
  private final long splitEnd;
  private final int maxLength;
  private final long otherLineEnds;
  private final boolean startsFile;
  private int linesToSkip;
  private byte[] comment = {};
  private long number;
  private long linesInSplit;
  private int start;
  private int end;
  private boolean ascii;

  /** Whether the window is in the middle of a line: an overlong one, or an earlier split's. */
  private boolean insideLine;

  /**
   * Opens the window that a reader of this split needs: one byte early, to see if a line ends
   * there.
   */
  public static InputWindow open(SplitParsingContext split, int maxLength) throws IOException {
    return new InputWindow(split.input(), Math.max(0, split.start() - 1), maxLength);
  }

  /** Opens a split's lines, without those that {@link TextOptions#LINES} skip. */
  public static LineReader open(SplitParsingContext split, FormatOptions options)
      throws IOException {
    return open(split.input(), split.start(), split.end(), options);
  }

  private static LineReader open(Input input, long start, long end, FormatOptions options)
      throws IOException {
    int linesToSkip = start == 0 ? options.get(TextOptions.SKIP_LINES).orElse(0) : 0;
    byte[] comment = options.get(TextOptions.COMMENT).orElse("").getBytes(UTF_8);
    InputWindow window = new InputWindow(input, Math.max(0, start - 1), options);
    LineReader lines = new LineReader(window, start, end, options.maxRecordSize(), true);
    lines.linesToSkip = linesToSkip;
    lines.comment = comment;
    return lines;
  }

  /** Even splits, of which the first holds all the lines to skip and the first line after them. */
  public static List<Long> splitOffsets(Input input, long size, FormatOptions options)
      throws IOException {
    try (LineReader lines = open(input, 0, Long.MAX_VALUE, options)) {
      boolean more = lines.next();
      while (more && lines.isBlank()) {
        more = lines.next();
      }
      long firstLine = more ? lines.offset() : Long.MAX_VALUE;
      return input.evenOffsets(size).stream()
          .filter(offset -> offset == 0 || offset > firstLine)
          .toList();
    }
  }

  /** LF and CRLF end a line, and so does a CR on its own if {@code loneCr}. */
  public LineReader(InputWindow window, SplitParsingContext split, int maxLength, boolean loneCr) {
    this(window, split.start(), split.end(), maxLength, loneCr);
  }

  /** Reads a whole file, in which a CR on its own ends a line too. */
  public LineReader(InputWindow window, int maxLength) {
    this(window, 0, Long.MAX_VALUE, maxLength, true);
  }

  private LineReader(
      InputWindow window, long splitStart, long splitEnd, int maxLength, boolean loneCr) {
    this.window = window;
    this.splitEnd = splitEnd;
    this.maxLength = maxLength;
    this.otherLineEnds = Words.repeat(loneCr ? '\r' : '\n');
    this.startsFile = splitStart == 0;
    this.insideLine = !startsFile;
  }

  /** Moves to the next line, if one starts in the split. */
  public boolean next() throws IOException {
    return nextBefore(splitEnd);
  }

  /** Moves to the next line even past the split's end, to finish a record of several lines. */
  public boolean nextInFile() throws IOException {
    return nextBefore(Long.MAX_VALUE);
  }

  private boolean nextBefore(long bound) throws IOException {
    while (readLine(bound)) {
      if (number > linesToSkip && !isComment()) {
        return true;
      }
    }
    return false;
  }

  private boolean isComment() {
    return comment.length > 0 && Words.startsWith(bytes(), start, end, comment);
  }

  private boolean readLine(long bound) throws IOException {
    while (insideLine && window.offsetOf(window.position()) < bound) {
      findLine();
    }
    // A byte order mark is part of the first line, even of a split shorter than the mark.
    boolean first = startsFile && number == 0;
    if ((!first && window.offsetOf(window.position()) >= bound)
        || (window.position() == window.limit() && !window.fill())) {
      return false;
    }
    findLine();
    number++;
    if (first || offset() < splitEnd) {
      linesInSplit = number;
    }
    return true;
  }

  private void findLine() throws IOException {
    ascii = true;
    int at = scan(window.position());
    // A CR at the window's edge may be half of a CRLF.
    while (at >= window.limit() - 1 && at - window.position() <= maxLength + 1) {
      int scanned = at - window.position();
      boolean more = window.fill();
      at = scan(scanned);
      if (!more) {
        break;
      }
    }
    byte[] bytes = window.bytes();
    int limit = window.limit();
    start = window.position();
    end = at > start && at < limit && bytes[at - 1] == '\r' ? at - 1 : at;
    insideLine = at >= limit - 1 && at - start > maxLength + 1;
    if (insideLine || at == limit) {
      window.advanceTo(at);
    } else {
      boolean crLf = at + 1 < limit && bytes[at] == '\r' && bytes[at + 1] == '\n';
      window.advanceTo(at + (crLf ? 2 : 1));
    }
  }

  /** The index of the next line end, or the limit. Notes on the way whether all is ASCII. */
  private int scan(int from) {
    byte[] bytes = window.bytes();
    int limit = window.limit();
    long other = otherLineEnds;
    long seen = 0;
    int at = from;
    while (at < limit) {
      long low = Words.at(bytes, at);
      long high = Words.at(bytes, at + Long.BYTES);
      seen |= low | high;
      if ((Words.below(low, PAST_LINE_ENDS) | Words.below(high, PAST_LINE_ENDS)) != 0) {
        long lowEnds = Words.equalTo(low, LINE_FEEDS) | Words.equalTo(low, other);
        long highEnds = Words.equalTo(high, LINE_FEEDS) | Words.equalTo(high, other);
        if ((lowEnds | highEnds) != 0) {
          at += Words.first(lowEnds) + (lowEnds == 0 ? Words.first(highEnds) : 0);
          break;
        }
      }
      at += 2 * Long.BYTES;
    }
    ascii &= (seen & Words.HIGH_BITS) == 0;
    return Math.min(at, limit);
  }

  public byte[] bytes() {
    return window.bytes();
  }

  public int start() {
    return start;
  }

  /** Where the line ends, before its line break. */
  public int end() {
    return end;
  }

  public long offset() {
    return window.offsetOf(start);
  }

  /** The line's number, from 1 at the split's first. After the last, the count of lines. */
  public long number() {
    return number;
  }

  /** How many of the lines so far, skipped ones too, start in the split. */
  public long linesInSplit() {
    return linesInSplit;
  }

  /** Whether the line is past the limit, in which case only its start may be at hand. */
  public boolean isTooLong() {
    return end - start > maxLength;
  }

  /** Whether the line holds only spaces and tabs. One that {@link #isTooLong} is never blank. */
  public boolean isBlank() {
    byte[] bytes = window.bytes();
    int at = start;
    while (at < end && JsonText.isSpace(bytes[at])) {
      at++;
    }
    return at == end && !isTooLong();
  }

  /** Throws a {@link BadDataException} if the line is not valid UTF-8. */
  public void checkEncoding() {
    if (!ascii) {
      Utf8.check(window.bytes(), start, end);
    }
  }

  @Override
  public void close() throws IOException {
    window.close();
  }
}

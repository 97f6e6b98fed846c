package dev.refract.format.log;

import dev.refract.format.LineReader;
import dev.refract.format.SplitParsingContext;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.check.BoundedPattern;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Finds the records that start in a split, where a record is a line that matches a pattern and all
 * lines up to the next such. They are joined by LF, less any blank ones at the end.
 */
final class JoinedLines {
  private final LineReader lines;
  private final long splitEnd;
  private final BoundedPattern recordStart;
  private final int maxLength;
  private final ByteBuilder text = new ByteBuilder();
  private long offset;
  private long line;
  private @Nullable BadDataException problem;

  /** Whether the reader rests on the first line of a record that is still to be returned. */
  private boolean pending;

  private @Nullable BadDataException pendingProblem;

  JoinedLines(
      LineReader lines, SplitParsingContext split, BoundedPattern recordStart, int maxLength)
      throws IOException {
    this.lines = lines;
    this.splitEnd = split.end();
    this.recordStart = recordStart;
    this.maxLength = maxLength;
    // Lines before the first start belong to an earlier split, if there is one.
    boolean startsFile = split.start() == 0;
    while (!pending && lines.next()) {
      pending = startsFile ? !lines.isBlank() : startsRecord();
    }
    if (startsFile && pending && !startsRecord()) {
      pendingProblem =
          new BadDataException(
              "no-match",
              "found "
                  + BadDataException.excerpt(
                      lines.bytes(), lines.start(), lines.end() - lines.start())
                  + " before the first line that starts a record",
              "check that --record-start matches how each record begins, or pass over a title with --skip-lines");
    }
  }

  /** Moves to the next record, reading past the split's end to finish it. */
  boolean next() throws IOException {
    if (!pending) {
      return false;
    }
    offset = lines.offset();
    line = lines.number();
    problem = pendingProblem;
    text.clear();
    append();
    int length = text.length();
    boolean more = lines.nextInFile();
    for (; more && !startsRecord(); more = lines.nextInFile()) {
      if (text.length() <= maxLength) {
        text.append('\n');
        append();
      }
      length = lines.isBlank() ? length : text.length();
    }
    text.setLength(length);
    pending = more && lines.offset() < splitEnd;
    return true;
  }

  /** Keeps at most one byte past the limit, which is enough to tell. */
  private void append() {
    text.append(
        lines.bytes(),
        lines.start(),
        Math.min(lines.end() - lines.start(), maxLength + 1 - text.length()));
  }

  private boolean startsRecord() {
    pendingProblem = null;
    try {
      // How much more of an overlong line is at hand depends on the split.
      int length = Math.min(lines.end() - lines.start(), maxLength);
      return !lines.isBlank()
          && recordStart.matchesStart(lines.bytes(), lines.start(), lines.start() + length);
    } catch (BadDataException e) {
      // The line becomes a bad record of its own, so that the record before it is kept.
      pendingProblem = e;
      return true;
    }
  }

  ByteBuilder text() {
    return text;
  }

  long offset() {
    return offset;
  }

  long line() {
    return line;
  }

  boolean isTooLong() {
    return text.length() > maxLength;
  }

  /** Why the record is bad, if its first line could not be matched as a record's start. */
  @Nullable BadDataException problem() {
    return problem;
  }
}

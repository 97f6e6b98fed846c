package dev.refract.format.json;

import dev.refract.format.BrokenInputException;
import dev.refract.format.FormatOptions;
import dev.refract.format.InputWindow;
import dev.refract.format.LineReader;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.json.JsonText;
import dev.refract.schemas.json.SyntaxErrors;
import dev.refract.schemas.text.Utf8;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Steps through a file or one line of JSON, a punctuation mark or a whole value at a time. */
final class JsonStream {
  static final int END = -1;

  private static final long NOTHING = -1;
  private static final int MOST_HELD = 1 << 20;

  private final FormatOptions options;
  private final int maxRecordSize;
  private final ValueScanner scanner = new ValueScanner();
  private @Nullable InputWindow window;
  private byte[] bytes = {};
  private long base;
  private int at;
  private int limit;
  private long line;
  private long held = NOTHING;
  private long valueOffset;
  private long valueLine;
  private boolean afterComma;

  JsonStream(FormatOptions options) {
    this.options = options;
    this.maxRecordSize = options.maxRecordSize();
  }

  /** Starts on the rest of a file. Lines count from 1 here. */
  void open(InputWindow file) {
    window = file;
    line = 1;
    held = NOTHING;
    setBuffer(file.bytes(), file.offsetOf(0), file.position(), file.limit());
  }

  /** Starts on the current line of a file. */
  void open(LineReader lines) {
    window = null;
    line = lines.number();
    held = NOTHING;
    setBuffer(lines.bytes(), lines.offset() - lines.start(), lines.start(), lines.end());
  }

  private void setBuffer(byte[] array, long offsetOfArray, int from, int to) {
    bytes = array;
    base = offsetOfArray;
    at = from;
    limit = to;
  }

  /** Steps over white space, and returns the next byte without taking it. */
  int peek() throws IOException {
    while (at < limit || fill(offset())) {
      int next = bytes[at] & 0xFF;
      if (!JsonText.isSpace(next)) {
        return next;
      }
      line += next == '\n' ? 1 : 0;
      at++;
    }
    return END;
  }

  /** Steps over the next byte if it is the one given. */
  boolean takeIf(char mark) throws IOException {
    boolean found = peek() == mark;
    at += found ? 1 : 0;
    afterComma = found ? mark == ',' : afterComma;
    return found;
  }

  /** Steps over the next value, which then lies in {@link #bytes} until the stream moves on. */
  void takeValue() throws IOException {
    scanValue(/* keep= */ true);
    if (offset() - valueOffset > maxRecordSize) {
      throw new BrokenInputException(valueOffset, valueLine, tooLarge());
    }
    if (!scanner.isWhole()) {
      throw unfinished();
    }
  }

  /** Steps over the next value, however large. */
  void skipValue() throws IOException {
    scanValue(/* keep= */ false);
    if (!scanner.isWhole()) {
      throw unfinished();
    }
  }

  private void scanValue(boolean keep) throws IOException {
    int first = peek();
    if (first == END || first == ',' || first == ']' || first == '}') {
      throw unexpected("a value");
    }
    afterComma = false;
    valueOffset = offset();
    valueLine = line;
    scanner.reset();
    do {
      at = scanner.scan(bytes, at, limit);
    } while (!scanner.hasEnded() && fill(keep ? valueOffset : offset()));
    line += scanner.lineFeeds();
  }

  private boolean fill(long keepFrom) throws IOException {
    if (window == null) {
      return false;
    }
    long next = offset();
    if (next - held > Math.min(MOST_HELD, maxRecordSize)) {
      held = NOTHING;
    }
    window.advanceTo((int) ((held == NOTHING ? keepFrom : held) - base));
    boolean more = window.fill();
    setBuffer(
        window.bytes(), window.offsetOf(0), (int) (next - window.offsetOf(0)), window.limit());
    return more;
  }

  /** Keeps the bytes from here on in memory for an error message, unless they grow too many. */
  void hold() {
    held = offset();
  }

  void release() {
    held = NOTHING;
  }

  /** Where the held bytes start in {@link #bytes}; {@link #end} if they were too many. */
  int heldStart() {
    return held == NOTHING ? at : (int) (held - base);
  }

  byte[] bytes() {
    return bytes;
  }

  /** Where the value that was last taken starts in {@link #bytes}. */
  int start() {
    return (int) (valueOffset - base);
  }

  /** Where the stream is in {@link #bytes}. */
  int end() {
    return at;
  }

  long offset() {
    return base + at;
  }

  long line() {
    return line;
  }

  long valueOffset() {
    return valueOffset;
  }

  long valueLine() {
    return valueLine;
  }

  /** Throws a {@link BadDataException} if the value that was last taken is not valid UTF-8. */
  void checkEncoding() {
    if (!scanner.isAscii()) {
      Utf8.check(bytes, start(), at);
    }
  }

  BadDataException tooLarge() {
    BadDataException plain = options.recordTooLarge();
    return new BadDataException(
        plain.error(),
        plain.reason(),
        "if the records lie in an array inside it, name that with --records; otherwise "
            + plain.resolution());
  }

  /** The failure for what lies at the stream's place, right after a {@link #peek}. */
  BrokenInputException unexpected(String expected) {
    String found =
        at < limit
            ? BadDataException.excerpt(bytes, at, Math.min(20, limit - at))
            : "the end of the " + (window == null ? "line" : "file");
    String cause = at < limit ? SyntaxErrors.likelyCause(bytes[at], afterComma) : "";
    return broken(
        offset(), line, "not valid JSON: found " + found + ", expected " + expected + cause);
  }

  private BrokenInputException unfinished() {
    return broken(
        valueOffset,
        valueLine,
        "not valid JSON: "
            + (scanner.hasEnded()
                ? "a string is not closed by the end of its line"
                : "the record ends in the middle of a value"));
  }

  /** The failure for the value that was last taken. */
  BrokenInputException brokenValue(BadDataException problem) {
    return problem.error().equals("bad-syntax")
        ? broken(valueOffset, valueLine, problem.reason())
        : new BrokenInputException(valueOffset, valueLine, problem);
  }

  private static BrokenInputException broken(long offset, long line, String reason) {
    return new BrokenInputException(
        offset,
        line,
        reason,
        "fix the file, since the next record cannot be found; if it has one record a line, read it with --from jsonl");
  }
}

package dev.refract.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.format.RecordEncoder;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.Columns;
import dev.refract.schemas.CsvDialect;
import dev.refract.schemas.DataRecord;
import dev.refract.schemas.Demand;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Value;
import dev.refract.schemas.text.TextWriter;
import dev.refract.schemas.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Writes rows as Super CSV, Apex's writer, does. It departs from it in that the empty string is
 * quoted, line breaks in a value are kept, and floating-point numbers have their shortest digits.
 */
final class CsvEncoder implements RecordEncoder {
  private static final long CARRIAGE_RETURNS = Words.repeat('\r');
  private static final long LINE_FEEDS = Words.repeat('\n');
  private static final int STRETCH = 1 << 12;

  private final Columns.Column[] columns;
  private final boolean flat;
  private final byte[] separator;
  private final byte[] lineEnd;
  private final byte quote;
  private final long quotes;
  private final long separators;
  private final List<String> longMarks = new ArrayList<>();
  private final boolean hasLongMarks;
  private final boolean numbersAreSafe;
  private final boolean forSpreadsheet;
  private final ByteBuilder defused = new ByteBuilder();
  private final ByteBuilder text = new ByteBuilder();

  CsvEncoder(List<Columns.Column> columns, CsvDialect dialect, boolean forSpreadsheet) {
    this.forSpreadsheet = forSpreadsheet;
    this.columns = columns.toArray(Columns.Column[]::new);
    flat = columns.stream().allMatch(column -> column.route().length == 1);
    separator = dialect.separator().getBytes(UTF_8);
    lineEnd = dialect.lineDelimiter().getBytes(UTF_8);
    quote = (byte) dialect.quote().charAt(0);
    quotes = Words.repeat(quote);
    separators = Words.repeat(separator.length == 1 ? separator[0] : quote);
    if (separator.length > 1) {
      longMarks.add(dialect.separator());
    }
    if (!dialect.lineDelimiter().matches("[\r\n]+")) {
      longMarks.add(dialect.lineDelimiter());
    }
    hasLongMarks = !longMarks.isEmpty();
    numbersAreSafe =
        !forSpreadsheet
            && !Pattern.compile("[\\w.+-]")
                .matcher(dialect.separator() + dialect.quote() + dialect.lineDelimiter())
                .find();
  }

  @Override
  public Demand demand() {
    return Demand.TEXT;
  }

  void encodeHeader(ByteBuilder out) {
    for (int i = 0; i < columns.length; i++) {
      byte[] name = columns[i].name().getBytes(UTF_8);
      writeText(name, 0, name.length, i == 0 ? out : out.append(separator));
    }
    out.append(lineEnd);
  }

  @Override
  public void encode(DataRecord record, ByteBuilder out) {
    Value root = record.root();
    for (int i = 0; i < columns.length; i++) {
      if (i > 0) {
        writeMark(separator, out);
      }
      Value value = flat ? root.child(i) : columns[i].select(root);
      if (!value.isNull()) {
        try {
          writeCell(value, out);
        } catch (BadDataException e) {
          throw e.inField(columns[i].name());
        }
      }
    }
    writeMark(lineEnd, out);
  }

  private static void writeMark(byte[] mark, ByteBuilder out) {
    if (mark.length == 1) {
      out.append(mark[0]);
    } else {
      out.append(mark);
    }
  }

  private void writeCell(Value value, ByteBuilder out) {
    Kind kind = value.kind();
    if (kind == Kind.STRING) {
      writeText(value.bytes(), value.offset(), value.offset() + value.length(), out);
      return;
    }
    boolean safe = numbersAreSafe && (kind.isNumber() || kind == Kind.BOOLEAN);
    TextWriter.write(value, safe ? out : text.clear());
    if (!safe) {
      writeText(text.array(), 0, text.length(), out);
    }
  }

  private void writeText(byte[] bytes, int from, int to, ByteBuilder out) {
    if (forSpreadsheet && Formulas.wouldRun(bytes, from, to)) {
      defused.clear().append('\'').append(bytes, from, to - from);
      writeQuotedIfNeeded(defused.array(), 0, defused.length(), out);
    } else {
      writeQuotedIfNeeded(bytes, from, to, out);
    }
  }

  private void writeQuotedIfNeeded(byte[] bytes, int from, int to, ByteBuilder out) {
    if (from == to || holdsLongMark(bytes, from, to) || !appendIfPlain(bytes, from, to, out)) {
      writeQuoted(bytes, from, to, out);
    }
  }

  private boolean holdsLongMark(byte[] bytes, int from, int to) {
    return hasLongMarks
        && longMarks.stream().anyMatch(new String(bytes, from, to - from, UTF_8)::contains);
  }

  /** Copies while it looks, so that a cell costs one loop of unforeseeable length and not two. */
  private boolean appendIfPlain(byte[] bytes, int from, int to, ByteBuilder out) {
    byte[] target = out.reserve(to - from + Long.BYTES);
    int shift = out.length() - from;
    for (int i = from; ; i += Long.BYTES) {
      long word = Words.at(bytes, i);
      Words.put(target, i + shift, word);
      long found = Words.equalToAny(word, separators, quotes, LINE_FEEDS, CARRIAGE_RETURNS);
      if (found != 0 || to - i <= Long.BYTES) {
        // Whatever follows the cell in its buffer does not count.
        boolean plain = i + Words.first(found) >= to;
        out.setLength((plain ? to : from) + shift);
        return plain;
      }
    }
  }

  private void writeQuoted(byte[] bytes, int from, int to, ByteBuilder out) {
    out.append(quote);
    // In stretches, so that room for doubling every byte is never much.
    for (int i = from; i < to; ) {
      int end = Math.min(to, i + STRETCH);
      byte[] target = out.reserve(2 * (end - i) + Long.BYTES + 1);
      int length = out.length();
      // Up to the next quote at a step, and without a branch, since JSON has one every few bytes.
      while (i < end) {
        long word = Words.at(bytes, i);
        Words.put(target, length, word);
        int before = Words.first(Words.equalTo(word, quotes));
        int most = Math.min(Long.BYTES, end - i);
        int doubled = (before - most) >>> 31;
        int taken = Math.min(before, most) + doubled;
        target[length + taken] = quote;
        length += taken + doubled;
        i += taken;
      }
      out.setLength(length);
    }
    out.append(quote);
  }
}

package dev.refract.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Writes a cell's text, in quotes if it would not read back without them. */
final class CellWriter {
  private static final long CARRIAGE_RETURNS = Words.repeat('\r');
  private static final long LINE_FEEDS = Words.repeat('\n');
  private static final int STRETCH = 1 << 12;

  private final byte quote;
  private final long quotes;
  private final long separators;
  private final byte[] nullText;

  /** What needs quotes besides a separator of one byte, the quote and a line break. */
  private final byte[][] rareMarks;

  /** Whether there is a null text or a rare mark to look for. */
  private final boolean hasRareCases;

  CellWriter(CsvDialect dialect, List<String> otherSeparators) {
    byte[] separator = dialect.separator().getBytes(UTF_8);
    quote = (byte) dialect.quote().charAt(0);
    quotes = Words.repeat(quote);
    separators = Words.repeat(separator.length == 1 ? separator[0] : quote);
    nullText = dialect.nullText().getBytes(UTF_8);
    List<String> marks = new ArrayList<>(otherSeparators);
    marks.remove(dialect.separator());
    if (separator.length > 1) {
      marks.add(dialect.separator());
    }
    if (!dialect.lineDelimiter().matches("[\r\n]+")) {
      marks.add(dialect.lineDelimiter());
    }
    rareMarks = marks.stream().map(mark -> mark.getBytes(UTF_8)).toArray(byte[][]::new);
    hasRareCases = nullText.length > 0 || rareMarks.length > 0;
  }

  /** Writes a cell with no quotes. If it needs them, writes nothing and returns false. */
  boolean writeIfPlain(byte[] bytes, int from, int to, ByteBuilder out) {
    // Without quotes, the empty string would read back as null.
    return from < to
        && !(hasRareCases && (isNullText(bytes, from, to) || holdsRareMark(bytes, from, to)))
        && appendIfPlain(bytes, from, to, out);
  }

  private boolean isNullText(byte[] bytes, int from, int to) {
    return to - from == nullText.length
        && Arrays.equals(bytes, from, to, nullText, 0, nullText.length);
  }

  private boolean holdsRareMark(byte[] bytes, int from, int to) {
    for (byte[] mark : rareMarks) {
      int at = Words.indexOf(bytes, from, to, mark[0]);
      for (; at + mark.length <= to; at = Words.indexOf(bytes, at + 1, to, mark[0])) {
        if (Arrays.equals(bytes, at, at + mark.length, mark, 0, mark.length)) {
          return true;
        }
      }
    }
    return false;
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

  void writeQuoted(byte[] bytes, int from, int to, ByteBuilder out) {
    out.append(quote);
    // Any byte may be a quote to double. Working in stretches keeps the room for that small.
    for (int i = from; i < to; ) {
      int end = Math.min(to, i + STRETCH);
      byte[] target = out.reserve(2 * (end - i) + Long.BYTES + 1);
      int length = out.length();
      // Each step copies up to the next quote. It has no branch, since JSON is full of quotes.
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

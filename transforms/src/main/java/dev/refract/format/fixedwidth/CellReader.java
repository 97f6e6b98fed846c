package dev.refract.format.fixedwidth;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.format.FormatOptions;
import dev.refract.format.NullMarkers;
import dev.refract.format.TextOptions;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.Value;
import dev.refract.schemas.text.TextReader;
import dev.refract.schemas.text.Words;

/**
 * Reads the cells of one column. {@link CellWriter} also uses it, to see what would be read back.
 *
 * <p>As in Apex, white space goes from both ends of a cell, padding from its start and, unless it
 * is right-aligned, its end, and a cell with nothing left is null. Unlike in Apex, zeros alone are
 * the number 0, and a date that fills its cell keeps its zeros. For one thread.
 */
final class CellReader {
  private final byte[] padding;
  private final boolean trimsStart;
  private final boolean trimsEnd;
  private final boolean zeroFilled;
  private final boolean zeroPaddedTime;
  private final TextReader reader;
  private final NullMarkers nulls;

  CellReader(Slot slot, FormatOptions options) {
    reader = new TextReader(options.get(TextOptions.DECIMAL_COMMA).orElse(false));
    nulls = new NullMarkers(options);
    trimsStart = !slot.mayStartWithPadding();
    padding = slot.padding().getBytes(UTF_8);
    trimsEnd = slot.alignment() != Slot.Alignment.RIGHT;
    zeroFilled = slot.isZeroFilled();
    zeroPaddedTime = slot.isZeroPaddedTime();
  }

  void read(byte[] line, int from, int to, Value target) {
    int start = start(line, from, to);
    int end = end(line, start, to);
    try {
      if (nulls.matches(line, start, end) || nulls.matches(line, from, to)) {
        target.setNull();
      } else {
        readValue(line, start, end, from, to, target);
      }
    } catch (BadDataException e) {
      throw NullMarkers.advise(e, line, start, end);
    }
  }

  /** The cell lies between {@code from} and {@code to}; trimmed, {@code start} and {@code end}. */
  private void readValue(byte[] line, int start, int end, int from, int to, Value target) {
    if (start == end) {
      int zero = zeroFilled ? Words.indexOf(line, from, to, '0') : to;
      if (zero < to) {
        reader.read(line, zero, zero + 1, target);
      } else {
        target.setNull();
      }
    } else if (zeroFilled) {
      // In 0.5, the zero before the decimal mark is part of the number.
      boolean mark = line[start] == '.' || line[start] == ',';
      reader.read(
          line, mark && start > from && line[start - 1] == '0' ? start - 1 : start, end, target);
    } else if (zeroPaddedTime && trimsEnd) {
      // The zeros at its end may be the time's own, so none are trimmed.
      reader.read(line, from, to, target);
    } else if (!zeroPaddedTime || !tryUntrimmed(line, from, to, target)) {
      reader.read(line, start, end, target);
    }
  }

  private boolean tryUntrimmed(byte[] line, int from, int to, Value target) {
    try {
      reader.read(line, from, to, target);
      return true;
    } catch (BadDataException e) {
      return false;
    }
  }

  /** Where the value in a cell starts. */
  int start(byte[] line, int from, int to) {
    int at = from;
    while (at < to) {
      if (isSpace(line[at])) {
        at++;
      } else if (trimsStart && isPadding(line, at, to)) {
        at += padding.length;
      } else {
        break;
      }
    }
    return at;
  }

  /** Where the value ends, given its start. */
  int end(byte[] line, int start, int to) {
    int at = to;
    while (at > start) {
      if (isSpace(line[at - 1])) {
        at--;
      } else if (trimsEnd
          && at - padding.length >= start
          && isPadding(line, at - padding.length, to)) {
        at -= padding.length;
      } else {
        break;
      }
    }
    return at;
  }

  private boolean isPadding(byte[] line, int at, int to) {
    return line[at] == padding[0]
        && (padding.length == 1 || Words.startsWith(line, at, to, padding));
  }

  private static boolean isSpace(byte b) {
    return b >= 0 && b <= ' ';
  }
}

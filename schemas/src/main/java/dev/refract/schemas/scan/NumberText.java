package dev.refract.schemas.scan;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.Limits;
import dev.refract.schemas.Value;
import java.math.BigDecimal;
import tools.jackson.core.io.NumberInput;

/** Scans a decimal number once, and then tells what it is as each type. Reusable. */
public final class NumberText {
  /** The digits that a long always has room for. */
  public static final int LONG_DIGITS = 18;

  private static final double[] POWERS_OF_TEN = {
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18, 1e19, 1e20, 1e21, 1e22
  };

  private byte[] text = {};
  private int from;
  private int to;
  private boolean negative;
  private long unscaled; // overflows past LONG_DIGITS
  private int digits; // from the first that is not zero
  private int scale;
  private boolean plainInteger;
  private boolean exponent;
  private boolean asPrinted;

  /** For a power up to {@link #LONG_DIGITS}. */
  public static long powerOfTen(int power) {
    return (long) POWERS_OF_TEN[power];
  }

  /** Copies a cell with its comma as a point. Refuses a point, which may separate thousands. */
  public static boolean withDecimalPoint(byte[] cell, int from, int to, ByteBuilder out) {
    for (int i = from; i < to; i++) {
      if (cell[i] == '.') {
        return false;
      }
      out.append(cell[i] == ',' ? '.' : cell[i]);
    }
    return true;
  }

  /** Takes a sign, digits with one optional point, and an exponent. Returns false for all else. */
  public boolean scan(byte[] bytes, int from, int to) {
    if (text != bytes) {
      text = bytes;
    }
    this.from = from;
    this.to = to;
    int i = from;
    negative = i < to && bytes[i] == '-';
    if (negative || (i < to && bytes[i] == '+')) {
      i++;
    }
    int start = i;
    int point = -1;

    long sum = 0;
    for (; i < to; i++) {
      int digit = bytes[i] - '0';
      if (digit >= 0 && digit <= 9) {
        sum = sum * 10 + digit;
      } else if (bytes[i] == '.' && point < 0) {
        point = i;
      } else {
        break;
      }
    }
    unscaled = sum;
    int first = start;
    while (first < i && (bytes[first] == '0' || first == point)) {
      first++;
    }
    digits = i - first - (point >= first ? 1 : 0);
    scale = point < 0 ? 0 : i - point - 1;
    exponent = i < to;
    plainInteger = point < 0 && i == to;
    if (i - start <= (point < 0 ? 0 : 1)) {
      return false;
    }
    boolean padded = first > start && (point < 0 ? i : point) - start != 1;
    asPrinted = i == to && point != i - 1 && !padded && (start == from || (negative && digits > 0));
    return i == to || scanExponent(i);
  }

  private boolean scanExponent(int at) {
    int i = at + 1;
    boolean down = i < to && text[i] == '-';
    if (down || (i < to && text[i] == '+')) {
      i++;
    }
    if ((text[at] | 0x20) != 'e' || i == to) {
      return false;
    }
    int power = 0;
    for (; i < to; i++) {
      if (text[i] < '0' || text[i] > '9') {
        return false;
      }
      power = Math.min(power * 10 + text[i] - '0', 200_000_000);
    }
    scale += down ? power : -power;
    return true;
  }

  /** Whether it has neither a point nor an exponent. */
  public boolean isPlainInteger() {
    return plainInteger;
  }

  public boolean hasExponent() {
    return exponent;
  }

  public boolean endsInZero() {
    return text[to - 1] == '0';
  }

  /** Whether it is written just as a Long, or a Decimal of its own scale, prints. */
  public boolean isAsPrinted() {
    return asPrinted;
  }

  /** Whether it is written just as a Double prints: these few digits are always the shortest. */
  public boolean isPrintedAsDouble() {
    return asPrinted
        && scale > 0
        && (!endsInZero() || scale == 1)
        && digits <= 15
        && digits - scale <= 7
        && digits - scale >= -2;
  }

  /** The digits after the point, when written out in full. */
  public int fractionDigits() {
    return Math.max(scale, 0);
  }

  /** The digits before the point, when written out in full. */
  public int wholeDigits() {
    return Math.max(digits - scale, 0);
  }

  /** Whether it is short enough to be written out in full. */
  public boolean fitsDecimal() {
    return wholeDigits() + fractionDigits() <= Limits.DECIMAL_DIGITS;
  }

  public boolean fitsLong() {
    if (plainInteger && digits != LONG_DIGITS + 1) {
      return digits <= LONG_DIGITS;
    }
    if (plainInteger) {
      return unscaled >= 0 || (negative && unscaled == Long.MIN_VALUE);
    }
    if (!fitsDecimal()) {
      return false;
    }
    BigDecimal value = toBigDecimal().stripTrailingZeros();
    return value.scale() <= 0 && value.toBigInteger().bitLength() < Long.SIZE;
  }

  /** Only if {@link #fitsLong}. */
  public long toLong() {
    if (plainInteger) {
      return negative ? -unscaled : unscaled;
    }
    return toBigDecimal().longValueExact();
  }

  /** Only if {@link #fitsDecimal}. */
  public void toDecimal(Value target) {
    if (digits <= LONG_DIGITS && scale >= 0) {
      target.setDecimal(negative ? -unscaled : unscaled, scale);
    } else {
      target.setDecimal(toBigDecimal().setScale(fractionDigits()));
    }
  }

  public double toDouble() {
    if (digits > 15 || Math.abs(scale) >= POWERS_OF_TEN.length) {
      return NumberInput.parseDouble(string(), true);
    }
    // Both operands are exact, so the one operation rounds correctly.
    double value = scale < 0 ? unscaled * POWERS_OF_TEN[-scale] : unscaled / POWERS_OF_TEN[scale];
    return negative ? -value : value;
  }

  public float toFloat() {
    if (digits > 7 || Math.abs(scale) > 10) {
      return NumberInput.parseFloat(string(), true);
    }
    // Both operands are floats, for which rounding by way of a double is still correct.
    return (float) toDouble();
  }

  /** Whether a Double keeps every digit that was written. */
  public boolean fitsDouble() {
    // Any program may print a double with 17 digits. Long numbers with few decimals are exact.
    return (digits <= (scale > 8 ? 17 : 15) && wholeDigits() <= 15 && scale < 300)
        || isKeptBy(toDouble());
  }

  /** Whether a Float keeps every digit that was written. */
  public boolean fitsFloat() {
    return (digits <= 6 && Math.abs(scale) < 30) || isKeptBy(toFloat());
  }

  private boolean isKeptBy(double rounded) {
    if (rounded == 0 || Double.isInfinite(rounded) || digits > Limits.DECIMAL_DIGITS) {
      return digits == 0;
    }
    BigDecimal written = toBigDecimal().stripTrailingZeros();
    return new BigDecimal(rounded).subtract(written).abs().compareTo(written.ulp()) < 0;
  }

  /** Only if {@link #fitsDecimal}. */
  public BigDecimal toBigDecimal() {
    return new BigDecimal(string());
  }

  /** The text that was scanned, quoted for a message. */
  public String excerpt() {
    return BadDataException.excerpt(text, from, to - from);
  }

  private String string() {
    return new String(text, from, to - from, ISO_8859_1);
  }
}

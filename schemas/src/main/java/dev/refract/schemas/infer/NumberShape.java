package dev.refract.schemas.infer;

import dev.refract.schemas.Kind;
import dev.refract.schemas.Type;
import dev.refract.schemas.scan.NumberText;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** What the numbers at one place in the records need of a type. */
final class NumberShape implements Serializable {
  private static final long serialVersionUID = 1;

  private static final int NOT_LONG = 1;
  private static final int NOT_DOUBLE = 1 << 1;
  private static final int NOT_DECIMAL = 1 << 2;
  private static final int EXPONENT = 1 << 3;

  /** A number such as 12.10 or 5, which a Double would print in another way. */
  private static final int DOUBLE_PRINTS_DIFFERENTLY = 1 << 4;

  /** A number such as 12.10, whose last zero shows that it has a fixed scale. */
  private static final int TRAILING_ZERO = 1 << 5;

  // What Parquet and Avro store a plain Decimal in.
  private static final int STORED_WHOLE_DIGITS = 20;
  private static final int STORED_FRACTION_DIGITS = 18;

  private int seen;
  private int wholeDigits;
  private int fractionDigits;
  private @Nullable String first;

  /** Scans a JSON number, and says whether taking it in would change nothing. */
  boolean covers(NumberText number, byte[] text, int from, int to) {
    if (!number.scan(text, from, to)) {
      return has(NOT_LONG | NOT_DECIMAL);
    }
    return first != null
        && has(flagsOf(number))
        && number.wholeDigits() <= wholeDigits
        && number.fractionDigits() <= fractionDigits;
  }

  /** Takes in a number that has just been scanned. */
  void add(NumberText number) {
    wholeDigits = Math.max(wholeDigits, number.wholeDigits());
    fractionDigits = Math.max(fractionDigits, number.fractionDigits());
    add(flagsOf(number), number);
  }

  /** Takes in NaN or an infinity, which the scanner has just refused. */
  void addNonFinite(NumberText refused) {
    add(NOT_LONG | NOT_DECIMAL, refused);
  }

  private void add(int flags, NumberText number) {
    seen |= flags;
    if (first == null) {
      first = number.excerpt();
    }
  }

  private int flagsOf(NumberText number) {
    int spelling =
        number.hasExponent()
            ? EXPONENT
            : (number.isPrintedAsDouble() ? 0 : DOUBLE_PRINTS_DIFFERENTLY)
                | (number.fractionDigits() > 1 && number.endsInZero() ? TRAILING_ZERO : 0);
    return spelling
        | (number.isPlainInteger() && number.fitsLong() ? 0 : NOT_LONG)
        | (has(NOT_DOUBLE) || !number.fitsDouble() ? NOT_DOUBLE : 0)
        | (number.fitsDecimal() ? 0 : NOT_DECIMAL);
  }

  private boolean has(int flags) {
    return (seen & flags) == flags;
  }

  void merge(NumberShape later) {
    seen |= later.seen;
    wholeDigits = Math.max(wholeDigits, later.wholeDigits);
    fractionDigits = Math.max(fractionDigits, later.fractionDigits);
    first = first != null ? first : later.first;
  }

  /** The first number, quoted for a message; null if there was none. */
  @Nullable String first() {
    return first;
  }

  boolean hasFractions() {
    return fractionDigits > 0;
  }

  /** The narrowest type that holds every number; null if none does. */
  @Nullable Type type() {
    if (!has(NOT_LONG)) {
      return Type.of(Kind.LONG);
    }
    if (!has(NOT_DOUBLE)) {
      return Type.of(Kind.DOUBLE);
    }
    return has(NOT_DECIMAL)
        ? null
        : Type.decimal(Math.max(1, wholeDigits + fractionDigits), fractionDigits);
  }

  /** Whether a declared Decimal would print these numbers more faithfully than a Double. */
  boolean printsBetterAsDecimal() {
    if (has(EXPONENT)) {
      return has(TRAILING_ZERO)
          && !has(NOT_DECIMAL)
          && wholeDigits <= STORED_WHOLE_DIGITS
          && fractionDigits <= STORED_FRACTION_DIGITS;
    }
    return has(DOUBLE_PRINTS_DIFFERENTLY) && !has(NOT_DECIMAL);
  }
}

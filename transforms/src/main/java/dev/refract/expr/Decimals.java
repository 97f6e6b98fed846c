package dev.refract.expr;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.Limits;
import dev.refract.schemas.Type;
import dev.refract.schemas.Value;
import dev.refract.schemas.scan.NumberText;
import java.math.BigDecimal;
import java.math.RoundingMode;

/**
 * Exact arithmetic on decimals, and on whole numbers as decimals of scale 0. It allocates only for
 * values of more than 18 digits.
 */
final class Decimals {
  private static final int DIGITS = NumberText.LONG_DIGITS;
  private static final long TOO_BIG = Long.MIN_VALUE;
  private static final long LARGEST_EXACT_DOUBLE = 1L << 53;

  private Decimals() {}

  static int compare(Value a, Value b) {
    int scale = Math.max(a.scale(), b.scale());
    long x = unscaled(a, scale);
    long y = unscaled(b, scale);
    return x != TOO_BIG && y != TOO_BIG
        ? Long.compare(x, y)
        : a.getDecimal().compareTo(b.getDecimal());
  }

  /** Adds b, or with a sign of -1 subtracts it. */
  static void add(Value a, int sign, Value b, Value result) {
    int scale = Math.max(a.scale(), b.scale());
    long x = unscaled(a, scale);
    long y = unscaled(b, scale);
    if (x != TOO_BIG && y != TOO_BIG) {
      result.setDecimal(x + sign * y, scale);
    } else {
      result.setDecimal(sign < 0 ? big(a).subtract(big(b)) : big(a).add(big(b)));
    }
  }

  static void multiply(Value a, Value b, Value result) {
    long x = unscaled(a, a.scale());
    long y = unscaled(b, b.scale());
    if (x != TOO_BIG && y != TOO_BIG && Math.abs((double) x * y) < 1e18) {
      result.setDecimal(x * y, a.scale() + b.scale());
    } else {
      result.setDecimal(big(a).multiply(big(b)));
    }
  }

  static int signum(Value a) {
    return a.isSmallDecimal() ? Long.signum(a.getLong()) : a.getDecimal().signum();
  }

  static void negate(Value a, Value result) {
    if (a.isSmallDecimal() && a.getLong() != Long.MIN_VALUE) {
      result.setDecimal(-a.getLong(), a.scale());
    } else {
      result.setDecimal(a.getDecimal().negate());
    }
  }

  static void abs(Value a, Value result) {
    if (signum(a) < 0) {
      negate(a, result);
    } else {
      copy(a, result);
    }
  }

  /** The divisor must not be zero. */
  static void remainder(Value a, Value b, Value result) {
    int scale = Math.max(a.scale(), b.scale());
    long x = unscaled(a, scale);
    long y = unscaled(b, scale);
    if (x != TOO_BIG && y != TOO_BIG) {
      result.setDecimal(x % y, scale);
    } else {
      result.setDecimal(big(a).remainder(big(b)).setScale(scale));
    }
  }

  /** Rounds half away from zero. Negative digits round to tens, hundreds and so on. */
  static void round(Value a, int digits, Value result) {
    long x = unscaled(a, a.scale());
    int dropped = a.scale() - digits;
    if (dropped <= 0) {
      copy(a, result);
    } else if (x != TOO_BIG && dropped <= DIGITS) {
      long unit = NumberText.powerOfTen(dropped);
      long rounded = (x + Long.signum(x) * (unit / 2)) / unit;
      result.setDecimal(rounded * NumberText.powerOfTen(Math.max(0, -digits)), Math.max(0, digits));
    } else {
      result.setDecimal(
          big(a).setScale(digits, RoundingMode.HALF_UP).setScale(Math.max(0, digits)));
    }
  }

  static void copy(Value a, Value result) {
    if (a.isSmallDecimal()) {
      result.setDecimal(a.getLong(), a.scale());
    } else {
      result.setDecimal(a.getDecimal());
    }
  }

  /** Gives a result the scale of its type, and refuses one that the type cannot hold exactly. */
  static void fit(Value result) {
    Type type = result.type();
    int scale = type.precision() == 0 ? Math.max(0, result.scale()) : type.scale();
    int precision = type.precision() == 0 ? Limits.DECIMAL_DIGITS : type.precision();
    long x = unscaled(result, scale);
    if (x != TOO_BIG && (precision > DIGITS || Math.abs(x) < NumberText.powerOfTen(precision))) {
      result.setDecimal(x, scale);
      return;
    }
    BigDecimal exact = big(result);
    BigDecimal scaled = exact.setScale(scale, RoundingMode.DOWN);
    if (scaled.compareTo(exact) != 0) {
      throw BadDataException.badValue(
          exact.toPlainString() + " would lose digits as a " + type,
          "round it first, as in round(x, " + scale + ")");
    }
    if (scaled.precision() > precision) {
      throw Arithmetic.overflow(type);
    }
    result.setDecimal(scaled);
  }

  /** Whether {@link #toDouble} is quick, and its result prints as these digits. */
  static boolean isShort(Value a) {
    long x = unscaled(a, a.scale());
    return x != TOO_BIG && Math.abs(x) < LARGEST_EXACT_DOUBLE && a.scale() <= DIGITS;
  }

  /** The nearest double. */
  static double toDouble(Value a) {
    return isShort(a)
        ? (double) a.getLong() / NumberText.powerOfTen(a.scale())
        : a.getDecimal().doubleValue();
  }

  /** A value's digits at a scale, if it takes no rounding and they are at most 18. */
  private static long unscaled(Value a, int scale) {
    int shift = scale - a.scale();
    if (!a.isSmallDecimal() || a.scale() < 0 || Math.abs(shift) > DIGITS) {
      return TOO_BIG;
    }
    long x = a.getLong();
    long limit = NumberText.powerOfTen(DIGITS - Math.max(0, shift));
    if (x >= limit || x <= -limit) {
      return TOO_BIG;
    }
    long factor = NumberText.powerOfTen(Math.abs(shift));
    return shift >= 0 ? x * factor : x % factor == 0 ? x / factor : TOO_BIG;
  }

  /** A binary file can hold a scale whose zeros would fill the heap. */
  private static BigDecimal big(Value a) {
    if (Math.abs((long) a.scale()) > Limits.DECIMAL_DIGITS) {
      throw Arithmetic.overflow(Types.DECIMAL);
    }
    return a.getDecimal();
  }
}

package dev.refract.schemas.text;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.DatePattern;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Type;
import dev.refract.schemas.Value;
import dev.refract.schemas.scan.NumberText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.concurrent.TimeUnit;

/** Reads a time that is given as a count since 1970. For one thread. */
final class EpochReader {
  static final String REMEDY =
      "fix the value, or name its unit in the field with \"epoch\": \"seconds\", \"millis\", \"micros\" or \"nanos\"";

  // As milliseconds these are 1973 and 5138. Seconds and microseconds of our era lie outside them.
  private static final long LEAST_MILLIS = 100_000_000_000L;
  private static final long MOST_MILLIS = 100_000_000_000_000L;

  /** The start of the year 10000. A later time is nearly always a number in a finer unit. */
  private static final long MOST_SECONDS = 253_402_300_800L;

  private static final BigInteger NANOS_PER_SECOND = BigInteger.valueOf(1_000_000_000);

  private final NumberText number = new NumberText();

  /** Returns false, and sets nothing, if the text is no number or the type takes no count. */
  boolean read(byte[] text, int from, int to, Value target) {
    Type type = target.type();
    if (!number.scan(text, from, to)) {
      return false;
    }
    TimeUnit epoch = type.spelling().epoch();
    DatePattern pattern = type.spelling().datePattern();
    if (epoch != null) {
      if (!readIn(epoch, target)
          || target.seconds() >= MOST_SECONDS
          || target.seconds() <= -MOST_SECONDS) {
        throw bad(
            " is out of range, or finer than a nanosecond",
            "fix the value, or the field's \"epoch\"");
      }
    } else if (type.annotation().equals("date") || type.annotation().contains("time")) {
      // Avro's logical types say what their numbers count.
      if (!number.fitsLong() || !readInOwnUnit(number.toLong(), target)) {
        throw bad(
            " is out of range for a " + type.annotation(),
            "fix the value, or write it as ISO 8601");
      }
    } else if ((type.kind() != Kind.INSTANT && !type.isDate())
        || (pattern != null && pattern.isAllDigits())) {
      return false;
    } else if (number.fitsLong() && isPlainlyMillis(number.toLong())) {
      target.setTime(number.toLong(), TimeUnit.MILLISECONDS);
    } else {
      throw bad(" is a number whose unit is not known, expected " + type, REMEDY);
    }
    return true;
  }

  private static boolean isPlainlyMillis(long count) {
    long size = Math.abs(Math.max(count, -MOST_MILLIS));
    return count == 0 || (size >= LEAST_MILLIS && size < MOST_MILLIS);
  }

  private boolean readIn(TimeUnit unit, Value target) {
    if (number.fitsLong()) {
      target.setTime(number.toLong(), unit);
      return true;
    } else if (!number.fitsDecimal()) {
      return false;
    }
    try {
      BigInteger nanos =
          number.toBigDecimal().multiply(BigDecimal.valueOf(unit.toNanos(1))).toBigIntegerExact();
      BigInteger fraction = nanos.mod(NANOS_PER_SECOND);
      target.setTime(
          nanos.subtract(fraction).divide(NANOS_PER_SECOND).longValueExact(), fraction.intValue());
      return true;
    } catch (ArithmeticException e) {
      return false;
    }
  }

  private static boolean readInOwnUnit(long count, Value target) {
    if (target.kind() == Kind.LOCAL_DATE) {
      target.setEpochDay(count);
      return count == (int) count;
    }
    target.setTime(count, target.type().unit());
    return target.kind() != Kind.LOCAL_TIME
        || (count >= 0 && target.seconds() < TimeReader.SECONDS_PER_DAY);
  }

  private BadDataException bad(String fault, String remedy) {
    return BadDataException.badValue(number.excerpt() + fault, remedy);
  }
}

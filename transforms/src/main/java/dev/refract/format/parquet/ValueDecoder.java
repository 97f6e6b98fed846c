package dev.refract.format.parquet;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Value;
import dev.refract.schemas.json.JsonValueReader;
import dev.refract.schemas.scan.UuidText;
import dev.refract.schemas.stored.StoredDecimal;
import dev.refract.schemas.stored.StoredTime;
import dev.refract.schemas.text.TextReader;
import dev.refract.schemas.text.Utf8;
import dev.refract.schemas.text.Words;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/** Turns a column's physical values into values of its type. For one thread. */
final class ValueDecoder {
  private static final long NANOS_PER_SECOND = 1_000_000_000;

  /** The Julian day of the earliest INT96 that Spark can write. */
  private static final long SPARKS_EARLIEST_DAY = Long.MIN_VALUE / TimeUnit.DAYS.toMicros(1);

  private final TextReader text = new TextReader();
  private final JsonValueReader json = new JsonValueReader();

  /**
   * Reads one value, and returns its stored size.
   *
   * @throws BadDataException if it is not valid for the type; the cursor still moves past it
   */
  int read(Column column, ColumnCursor in, Value target) {
    switch (column.physical()) {
      case BOOLEAN -> fromInteger(column, in.readBoolean() ? 1 : 0, target);
      case INT32 -> fromInteger(column, in.readInt(), target);
      case INT64 -> fromInteger(column, in.readLong(), target);
      case FLOAT -> target.setFloat(in.readFloat());
      case DOUBLE -> target.setDouble(in.readDouble());
      default -> {
        in.readBytes(target);
        int length = target.length();
        fromBytes(column, target);
        return length;
      }
    }
    return column.width();
  }

  /** Reads a value from a column's statistics, in the plain encoding with no length in front. */
  void readBound(Column column, byte[] bound, Value target) {
    switch (column.physical()) {
      case BOOLEAN -> fromInteger(column, bound[0], target);
      case INT32 -> fromInteger(column, LittleEndian.getInt(bound, 0), target);
      case INT64 -> fromInteger(column, LittleEndian.getLong(bound, 0), target);
      case FLOAT -> target.setFloat(Float.intBitsToFloat(LittleEndian.getInt(bound, 0)));
      case DOUBLE -> target.setDouble(Double.longBitsToDouble(LittleEndian.getLong(bound, 0)));
      default -> {
        target.setSlice(bound, 0, bound.length);
        fromBytes(column, target);
      }
    }
  }

  private static void fromInteger(Column column, long number, Value target) {
    switch (column.coding()) {
      case INTEGER -> target.setLong(checked(column, number));
      case UNSIGNED -> fromUnsigned(column, number, target);
      case DECIMAL -> target.setDecimal(number, column.type().scale());
      case DATE -> target.setEpochDay(number);
      case TIME -> StoredTime.set(number, column.type().unit(), target);
      case BOOLEAN -> target.setLong(number);
      default -> target.setNull();
    }
  }

  private static void fromUnsigned(Column column, long bits, Value target) {
    if (column.width() == Integer.BYTES) {
      target.setLong(checked(column, Integer.toUnsignedLong((int) bits)));
    } else if (bits >= 0) {
      target.setDecimal(bits, 0);
    } else {
      target.setDecimal(new BigDecimal(Long.toUnsignedString(bits)));
    }
  }

  private static long checked(Column column, long number) {
    Kind kind = column.type().kind();
    boolean fits =
        kind == Kind.LONG
            || (kind == Kind.INTEGER && number == (int) number)
            || (kind == Kind.SHORT && number == (short) number)
            || number == (byte) number;
    if (!fits) {
      throw BadDataException.badValue(
          "found " + number + ", expected " + column.type(), "fix the file's writer");
    }
    return number;
  }

  /** Interprets the bytes that a value holds. */
  private void fromBytes(Column column, Value value) {
    int from = value.offset();
    int to = from + value.length();
    switch (column.coding()) {
      case BYTES, SHAPE -> {}
      case TEXT -> checkText(value);
      case JSON -> {
        checkText(value);
        // The reader writes to the value's storage, which may hold these very bytes.
        json.read(Arrays.copyOfRange(value.bytes(), from, to), 0, to - from, value);
      }
      case DECIMAL_TEXT -> text.read(value.bytes(), from, to, value);
      case DECIMAL ->
          StoredDecimal.set(value.bytes(), from, to - from, column.type().scale(), value);
      case UUID -> UuidText.unpack(value.bytes(), from, value);
      case FLOAT16 -> value.setFloat(fromHalf((int) Words.at(value.bytes(), from)));
      case INTERVAL -> {
        value.start();
        for (int i = 0; i < value.size(); i++) {
          int part = LittleEndian.getInt(value.bytes(), from + i * Integer.BYTES);
          value.child(i).setLong(Integer.toUnsignedLong(part));
        }
      }
      case INT96 ->
          fromInt96(
              Words.at(value.bytes(), from),
              LittleEndian.getInt(value.bytes(), from + Long.BYTES),
              value);
      default -> value.setNull();
    }
  }

  private static void checkText(Value value) {
    int end = value.offset() + value.length();
    if (Utf8.firstInvalid(value.bytes(), value.offset(), end) < end) {
      byte[] start =
          Arrays.copyOfRange(value.bytes(), value.offset(), Math.min(end, value.offset() + 40));
      throw new BadDataException(
          "bad-encoding",
          "found the bytes "
              + HexFormat.of().formatHex(start)
              + (start.length < value.length() ? "..." : "")
              + ", expected text in UTF-8",
          "fix the file's writer, or keep the rest of the record with --on-bad-field null");
    }
  }

  private static void fromInt96(long nanos, int julianDay, Value target) {
    long seconds =
        (julianDay - Coding.JULIAN_DAY_OF_1970) * StoredTime.SECONDS_PER_DAY
            + Math.floorDiv(nanos, NANOS_PER_SECOND);
    int fraction = (int) Math.floorMod(nanos, NANOS_PER_SECOND);
    if (julianDay >= SPARKS_EARLIEST_DAY && seconds < Long.MIN_VALUE / 1_000_000) {
      // Past the year 287,000 Spark's count of microseconds overflows. Overflowing again undoes it.
      target.setTime(seconds * 1_000_000 + fraction / 1000, TimeUnit.MICROSECONDS);
    } else {
      target.setTime(seconds, fraction);
    }
  }

  private static float fromHalf(int bits) {
    int exponent = (bits >> 10) & 0x1F;
    int fraction = bits & 0x3FF;
    float magnitude =
        switch (exponent) {
          case 0 -> Math.scalb((float) fraction, -24);
          case 0x1F -> fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN;
          default -> Math.scalb((float) (fraction | 0x400), exponent - 25);
        };
    return (bits & 0x8000) == 0 ? magnitude : -magnitude;
  }
}

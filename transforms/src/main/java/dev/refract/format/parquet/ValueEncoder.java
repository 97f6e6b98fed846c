package dev.refract.format.parquet;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.Type;
import dev.refract.schemas.Value;
import dev.refract.schemas.scan.NumberText;
import dev.refract.schemas.scan.UuidText;
import dev.refract.schemas.text.TextWriter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/** Writes a value in its column's plain encoding, or refuses one that the column would change. */
final class ValueEncoder {
  private static final long NANOS_PER_SECOND = 1_000_000_000;

  private ValueEncoder() {}

  static void write(Column column, Value value, ByteBuilder out) {
    switch (column.coding()) {
      case BOOLEAN -> out.append(value.getBoolean() ? 1 : 0);
      case INTEGER -> writeInteger(column, value.getLong(), out);
      case FLOAT -> LittleEndian.appendInt(Float.floatToRawIntBits(value.getFloat()), out);
      case DOUBLE -> LittleEndian.appendLong(Double.doubleToRawLongBits(value.getDouble()), out);
      case TEXT, DECIMAL_TEXT, JSON, BYTES -> writeBytes(column, value, out);
      default -> writeOther(column, value, out);
    }
  }

  private static void writeOther(Column column, Value value, ByteBuilder out) {
    switch (column.coding()) {
      case TIME -> writeTime(column, value, out);
      case DECIMAL -> writeDecimal(column, value, out);
      case DATE ->
          writeInteger(column, Math.floorDiv(value.seconds(), Coding.SECONDS_PER_DAY), out);
      case UNSIGNED -> writeUnsigned(column, value, out);
      case UUID -> UuidText.pack(value, out);
      case INTERVAL -> {
        for (int i = 0; i < value.size(); i++) {
          LittleEndian.appendInt((int) value.child(i).getLong(), out);
        }
      }
      case INT96 -> {
        long second = Math.floorMod(value.seconds(), Coding.SECONDS_PER_DAY);
        long day = Math.floorDiv(value.seconds(), Coding.SECONDS_PER_DAY);
        LittleEndian.appendLong(second * NANOS_PER_SECOND + value.nanos(), out);
        LittleEndian.appendInt(toInt(day + Coding.JULIAN_DAY_OF_1970), out);
      }
      default -> throw new IllegalStateException("no value is written as " + column.coding());
    }
  }

  private static void writeInteger(Column column, long number, ByteBuilder out) {
    if (column.width() == Long.BYTES) {
      LittleEndian.appendLong(number, out);
    } else {
      LittleEndian.appendInt(toInt(number), out);
    }
  }

  private static int toInt(long number) {
    if (number != (int) number) {
      throw BadDataException.badValue(
          "the value is too large for its Parquet column of 32 bits",
          "declare the field as String");
    }
    return (int) number;
  }

  private static void writeUnsigned(Column column, Value value, ByteBuilder out) {
    // Only a column of this same width gives a type that is written this way.
    if (column.width() == Integer.BYTES) {
      LittleEndian.appendInt((int) value.getLong(), out);
    } else {
      LittleEndian.appendLong(value.getDecimal().longValue(), out);
    }
  }

  private static void writeBytes(Column column, Value value, ByteBuilder out) {
    if (column.width() > 0) {
      out.append(value);
    } else if (value.kind().isSlice()) {
      LittleEndian.appendInt(value.length(), out);
      out.append(value);
    } else {
      int start = LittleEndian.startSized(out);
      TextWriter.write(value, out);
      LittleEndian.endSized(start, out);
    }
  }

  private static void writeTime(Column column, Value value, ByteBuilder out) {
    TimeUnit unit = column.type().unit();
    if (value.nanos() % unit.toNanos(1) != 0) {
      throw BadDataException.badValue(
          TextWriter.toString(value)
              + " is not a whole number of "
              + unit.name().toLowerCase(Locale.ROOT),
          "choose a finer --timestamp-unit");
    }
    try {
      writeInteger(column, value.getTime(unit), out);
    } catch (BadDataException e) {
      throw unit != TimeUnit.NANOSECONDS
          ? e
          : BadDataException.badValue(
              TextWriter.toString(value)
                  + " is outside the years 1677 to 2262, which are all that Parquet holds to the nanosecond",
              "write microseconds with --timestamp-unit micros, or declare the field as Date");
    }
  }

  private static void writeDecimal(Column column, Value value, ByteBuilder out) {
    Type type = column.type();
    boolean integer = type.precision() <= NumberText.LONG_DIGITS;
    if (integer
        && value.isSmallDecimal()
        && value.scale() == type.scale()
        && value.getLong() < NumberText.powerOfTen(type.precision())
        && value.getLong() > -NumberText.powerOfTen(type.precision())) {
      writeInteger(column, value.getLong(), out);
      return;
    }
    BigInteger unscaled = unscaled(value, type);
    if (integer) {
      writeInteger(column, unscaled.longValueExact(), out);
      return;
    }
    byte[] bytes = unscaled.toByteArray();
    if (column.width() == 0) {
      LittleEndian.appendInt(bytes.length, out);
    }
    for (int i = bytes.length; i < column.width(); i++) {
      out.append(unscaled.signum() < 0 ? -1 : 0);
    }
    out.append(bytes);
  }

  private static BigInteger unscaled(Value value, Type type) {
    BigDecimal decimal = value.getDecimal();
    if (decimal.signum() == 0) {
      return BigInteger.ZERO;
    }
    BigDecimal shortest = decimal.scale() > type.scale() ? decimal.stripTrailingZeros() : decimal;
    if (shortest.scale() > type.scale()
        || (long) shortest.precision() - shortest.scale() > type.precision() - type.scale()) {
      throw BadDataException.badValue(
          "found " + TextWriter.toString(value) + ", expected " + type,
          "mend the value, or declare the field as Decimal, with a wider --decimal-type or none");
    }
    return shortest.setScale(type.scale(), RoundingMode.UNNECESSARY).unscaledValue();
  }
}

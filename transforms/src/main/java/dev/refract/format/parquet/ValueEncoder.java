package dev.refract.format.parquet;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.Value;
import dev.refract.schemas.scan.UuidText;
import dev.refract.schemas.stored.StoredDecimal;
import dev.refract.schemas.stored.StoredTime;
import dev.refract.schemas.text.TextWriter;
import java.math.BigInteger;
import java.util.UUID;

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
      case TEXT, DECIMAL_TEXT, JSON, BYTES, SHAPE -> writeBytes(column, value, out);
      default -> writeOther(column, value, out);
    }
  }

  /** The rarer codings, kept apart so that {@link #write} stays small. */
  private static void writeOther(Column column, Value value, ByteBuilder out) {
    switch (column.coding()) {
      case TIME -> writeInteger(column, StoredTime.count(value, column.type().unit()), out);
      case DECIMAL -> writeDecimal(column, value, out);
      case DATE -> LittleEndian.appendInt(StoredTime.day(value), out);
      case UNSIGNED -> writeUnsigned(column, value, out);
      case UUID -> UuidText.pack(value, out);
      case INTERVAL -> {
        for (int i = 0; i < value.size(); i++) {
          LittleEndian.appendInt((int) value.child(i).getLong(), out);
        }
      }
      case INT96 -> {
        long second = Math.floorMod(value.seconds(), StoredTime.SECONDS_PER_DAY);
        long day = Math.floorDiv(value.seconds(), StoredTime.SECONDS_PER_DAY);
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
    // An unsigned column is held in the next wider type, which has room for other values.
    int bits =
        switch (column.type().kind()) {
          case SHORT -> Byte.SIZE;
          case INTEGER -> Short.SIZE;
          case LONG -> Integer.SIZE;
          default -> Long.SIZE;
        };
    if (bits == Long.SIZE) {
      BigInteger number = value.getDecimal().toBigInteger();
      checkUnsigned(number.signum() >= 0 && number.bitLength() <= bits, value, bits);
      LittleEndian.appendLong(number.longValue(), out);
    } else {
      checkUnsigned(value.getLong() >>> bits == 0, value, bits);
      LittleEndian.appendInt((int) value.getLong(), out);
    }
  }

  private static void checkUnsigned(boolean fits, Value value, int bits) {
    if (!fits) {
      throw BadDataException.badValue(
          "found "
              + TextWriter.toString(value)
              + ", expected an unsigned number of "
              + bits
              + " bits",
          "fix the value, or give the field a signed type in a --schema");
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
      TextWriter.writeStandard(value, out);
      LittleEndian.endSized(start, out);
    }
  }

  private static void writeDecimal(Column column, Value value, ByteBuilder out) {
    if (!column.holdsBytes()) {
      writeInteger(column, StoredDecimal.toLong(value, column.type()), out);
    } else if (column.width() > 0) {
      StoredDecimal.append(value, column.type(), column.width(), out);
    } else {
      int start = LittleEndian.startSized(out);
      StoredDecimal.append(value, column.type(), 0, out);
      LittleEndian.endSized(start, out);
    }
  }
}

package dev.refract.format.parquet;

import dev.refract.schemas.ByteBuilder;
import java.util.Arrays;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** The least and greatest value of a column chunk, by which query engines skip row groups. */
final class ChunkStatistics {
  private static final int LONGEST = 256;

  private final Column column;
  private final Coding coding;
  private boolean usable;
  private long leastKey = Long.MAX_VALUE;
  private long greatestKey = Long.MIN_VALUE;
  private byte @Nullable [] leastBytes;
  private byte @Nullable [] greatestBytes;

  ChunkStatistics(Column column) {
    this.column = column;
    coding = column.coding();
    usable =
        coding != Coding.INT96
            && coding != Coding.SHAPE
            && !(coding == Coding.DECIMAL && column.width() == 0)
            && coding != Coding.INTERVAL;
  }

  /** Adds values in the plain encoding, where a boolean takes a byte. */
  void addAll(ByteBuilder values) {
    byte[] bytes = values.array();
    for (int at = 0, end; at < values.length(); at = end) {
      end = column.valueEnd(bytes, at);
      switch (column.physical()) {
        case BOOLEAN -> add(bytes[at]);
        case INT32, FLOAT -> add(LittleEndian.getInt(bytes, at));
        case INT64, DOUBLE -> add(LittleEndian.getLong(bytes, at));
        default -> add(bytes, column.width() > 0 ? at : at + Integer.BYTES, end);
      }
    }
  }

  /** Adds a number's bits. Those of a 32-bit number are sign-extended. */
  private void add(long bits) {
    long key = key(bits);
    leastKey = Math.min(leastKey, key);
    greatestKey = Math.max(greatestKey, key);
  }

  /**
   * Maps bits to a key that sorts as their value does, and a key back to bits. NaN lies past the
   * infinities.
   */
  private long key(long bits) {
    if (coding == Coding.DOUBLE) {
      return bits ^ ((bits >> 63) & Long.MAX_VALUE);
    }
    if (coding == Coding.FLOAT) {
      return bits ^ ((bits >> 63) & Integer.MAX_VALUE);
    }
    return coding == Coding.UNSIGNED ? bits ^ Long.MIN_VALUE : bits;
  }

  private void add(byte[] bytes, int from, int to) {
    if (usable && (leastBytes == null || compare(bytes, from, to, leastBytes) < 0)) {
      leastBytes = keep(bytes, from, to);
    }
    if (usable && (greatestBytes == null || compare(bytes, from, to, greatestBytes) > 0)) {
      greatestBytes = keep(bytes, from, to);
    }
  }

  private int compare(byte[] bytes, int from, int to, byte[] other) {
    if (from < to && other.length > 0 && bytes[from] != other[0]) {
      return coding == Coding.DECIMAL
          ? Byte.compare(bytes[from], other[0])
          : Byte.compareUnsigned(bytes[from], other[0]);
    }
    return Arrays.compareUnsigned(bytes, from, to, other, 0, other.length);
  }

  private byte @Nullable [] keep(byte[] bytes, int from, int to) {
    usable = to - from <= LONGEST;
    return usable ? Arrays.copyOfRange(bytes, from, to) : null;
  }

  /** Leaves the bounds out where there are no values, a NaN, or a very long bound. */
  Statistics toStatistics() {
    Statistics statistics = new Statistics();
    if (usable && leastBytes != null && greatestBytes != null) {
      return statistics.setMin_value(leastBytes).setMax_value(greatestBytes);
    }
    if (leastKey > greatestKey
        || Double.isNaN(floating(leastKey))
        || Double.isNaN(floating(greatestKey))) {
      return statistics;
    }
    // The format wants a bound of zero to cover -0.0 and 0.0, whose keys are -1 and 0.
    return statistics
        .setMin_value(plain(floating(leastKey) == 0 ? -1 : leastKey))
        .setMax_value(plain(floating(greatestKey) == 0 ? 0 : greatestKey));
  }

  /** A key's value in a floating-point column, and 1 in any other. */
  private double floating(long key) {
    return switch (coding) {
      case DOUBLE -> Double.longBitsToDouble(key(key));
      case FLOAT -> Float.intBitsToFloat((int) key(key));
      default -> 1;
    };
  }

  private byte[] plain(long key) {
    ByteBuilder bytes = new ByteBuilder();
    LittleEndian.appendLong(key(key), bytes);
    return Arrays.copyOf(bytes.array(), column.width());
  }
}

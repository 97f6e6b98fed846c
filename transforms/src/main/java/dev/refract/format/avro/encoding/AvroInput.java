package dev.refract.format.avro.encoding;

import dev.refract.schemas.Limits;
import dev.refract.schemas.text.Words;

/** A position in bytes of Avro's binary encoding. Nothing is read past their limit. */
public final class AvroInput {
  /** A record's size limits the number of its values, except for those that take no bytes. */
  private static final int MOST_EMPTY_VALUES = 1_000_000;

  private byte[] bytes = {};
  private int position;
  private int limit;
  private int depth;
  private int emptyValues;

  public static AvroInput of(byte[] bytes) {
    AvroInput in = new AvroInput();
    in.open(bytes, 0, bytes.length);
    return in;
  }

  public void open(byte[] bytes, int from, int to) {
    this.bytes = bytes;
    limit = to;
    startRecord(from);
  }

  /** Moves to the start of a record, or of one of its fields, and counts its limits afresh. */
  void startRecord(int at) {
    position = at;
    depth = 1;
    emptyValues = 0;
  }

  byte[] bytes() {
    return bytes;
  }

  public int position() {
    return position;
  }

  public int remaining() {
    return limit - position;
  }

  /**
   * Reads a long, or an int.
   *
   * @throws MalformedAvroException if the bytes hold none
   */
  public long readLong() {
    byte[] from = bytes;
    int at = position;
    long zigzag = 0;
    for (int shift = 0; at < limit; shift += 7) {
      byte next = from[at++];
      if (shift == 63 && (next & 0xFE) != 0) {
        throw new MalformedAvroException("a number has more than 64 bits");
      }
      zigzag |= (next & 0x7FL) << shift;
      if (next >= 0) {
        position = at;
        return (zigzag >>> 1) ^ -(zigzag & 1);
      }
    }
    throw new MalformedAvroException("the data ends inside a record");
  }

  int readInt() {
    long value = readLong();
    if (value != (int) value) {
      throw new MalformedAvroException("an int has more than 32 bits");
    }
    return (int) value;
  }

  boolean readBoolean() {
    byte value = bytes[take(1)];
    if ((value & 0xFE) != 0) {
      throw new MalformedAvroException("a boolean is " + value + ", expected 0 or 1");
    }
    return value == 1;
  }

  int readFixedInt() {
    return (int) Words.at(bytes, take(Integer.BYTES));
  }

  long readFixedLong() {
    return Words.at(bytes, take(Long.BYTES));
  }

  /** Reads the position of a union's branch or an enum's symbol. */
  int readIndex(int choices) {
    long index = readLong();
    if (index < 0 || index >= choices) {
      throw new MalformedAvroException(
          "a union or enum with " + choices + " choices is given the index " + index);
    }
    return (int) index;
  }

  /** Steps over some bytes, and returns where they start. */
  int take(long length) {
    int start = position;
    if (length < 0 || length > limit - start) {
      throw new MalformedAvroException(
          "a value claims " + length + " bytes, where " + remaining() + " are left");
    }
    position += (int) length;
    return start;
  }

  /** Reads the number of items in the next block of an array or map; 0 at its end. */
  long readCount() {
    long count = readLong();
    if (count < 0) {
      // A negative count is followed by the block's size. It is unused, as every item is checked.
      readLong();
      count = -count;
    }
    if (count < 0 || count > remaining() + (long) MOST_EMPTY_VALUES) {
      throw new MalformedAvroException(
          "an array or map claims " + count + " items, where " + remaining() + " bytes are left");
    }
    return count;
  }

  /** Counts off one of a block's items, and moves to the next block after the last. */
  long countAfterItem(long count) {
    return count > 1 ? count - 1 : readCount();
  }

  void enter() {
    if (++depth > Limits.NESTING) {
      throw new TooDeepException();
    }
  }

  void leave() {
    depth--;
  }

  /** Ends an item or a nested record that started at a position. */
  void endValue(int start) {
    if (position == start && ++emptyValues > MOST_EMPTY_VALUES) {
      throw new MalformedAvroException(
          "the record holds more than the limit of " + MOST_EMPTY_VALUES + " values of no bytes");
    }
  }
}

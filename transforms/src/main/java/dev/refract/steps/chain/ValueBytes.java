package dev.refract.steps.chain;

import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Value;
import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * A compact encoding of everything in a cell, including its source text. It is used only within one
 * run.
 */
public final class ValueBytes {
  private static final int ABSENT = 0;
  private static final int NULL = 1;
  private static final int SET = 2;
  private static final int WITH_TEXT = 3;
  private static final int WITH_SOURCE = 4;

  private byte[] bytes = {};
  private int position;

  public static void write(Value value, ByteBuilder out) {
    if (value.isNull()) {
      out.append(value.isAbsent() ? ABSENT : NULL);
      return;
    }
    out.append(value.hasSource() ? WITH_SOURCE : value.hasText() ? WITH_TEXT : SET);
    Kind kind = value.kind();
    if (kind.isNested()) {
      out.appendVarint(value.size());
      for (int i = 0; i < value.size(); i++) {
        write(value.child(i), out);
      }
    } else if (kind == Kind.DECIMAL) {
      writeDecimal(value, out);
    } else if (!kind.isSlice()) {
      out.appendVarint(value.getLong());
      if (kind.isTemporal()) {
        out.appendVarint(value.nanos());
      } else if (kind == Kind.UNION) {
        write(value.branch(), out);
      }
    }
    if (kind.isSlice() || value.hasText()) {
      writeSlice(value.bytes(), value.offset(), value.length(), out);
    }
  }

  private static void writeDecimal(Value value, ByteBuilder out) {
    out.appendVarint(2L * value.scale() + (value.isSmallDecimal() ? 0 : 1));
    if (value.isSmallDecimal()) {
      out.appendVarint(value.getLong());
    } else {
      byte[] digits = value.getDecimal().unscaledValue().toByteArray();
      writeSlice(digits, 0, digits.length, out);
    }
  }

  private static void writeSlice(byte[] array, int offset, int length, ByteBuilder out) {
    out.appendVarint(length);
    out.append(array, offset, length);
  }

  /** Reads from here on. Slices point into the array. */
  public void open(byte[] bytes, int position) {
    this.bytes = bytes;
    this.position = position;
  }

  public void read(Value value) {
    int state = bytes[position++];
    Kind kind = value.kind();
    if (state == ABSENT) {
      value.setAbsent();
      return;
    } else if (state == NULL) {
      value.setNull();
      return;
    } else if (kind.isNested()) {
      value.start();
      for (int i = 0, size = readInt(); i < size; i++) {
        read(kind == Kind.RECORD ? value.child(i) : value.add());
      }
    } else if (kind == Kind.DECIMAL) {
      readDecimal(value);
    } else if (kind.isTemporal()) {
      value.setTime(readLong(), readInt());
    } else if (kind == Kind.UNION) {
      read(value.choose(readInt()));
    } else if (!kind.isSlice()) {
      value.setLong(readLong());
    }
    if (state == SET && !kind.isSlice()) {
      return;
    }
    int length = readInt();
    switch (state) {
      case WITH_SOURCE -> value.setSource(bytes, skip(length), length);
      case WITH_TEXT -> value.setText(bytes, skip(length), length);
      default -> value.setSlice(bytes, skip(length), length);
    }
  }

  private void readDecimal(Value value) {
    long scaleAndSize = readLong();
    int scale = (int) (scaleAndSize >> 1);
    if ((scaleAndSize & 1) == 0) {
      value.setDecimal(readLong(), scale);
    } else {
      int length = readInt();
      value.setDecimal(new BigDecimal(new BigInteger(bytes, skip(length), length), scale));
    }
  }

  /** Steps over some bytes, and returns where they start. */
  public int skip(int length) {
    position += length;
    return position - length;
  }

  public int readInt() {
    return (int) readLong();
  }

  public long readLong() {
    long zigzag = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = bytes[position++];
      zigzag |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return (zigzag >>> 1) ^ -(zigzag & 1);
      }
    }
  }
}

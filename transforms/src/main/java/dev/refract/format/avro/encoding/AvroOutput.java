package dev.refract.format.avro.encoding;

import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.text.Words;

/** Appends the primitives of Avro's binary encoding. */
public final class AvroOutput {
  private static final int LONGEST_NUMBER = 10;

  private AvroOutput() {}

  /** Appends a long, or an int. */
  public static void writeLong(long value, ByteBuilder out) {
    byte[] bytes = out.reserve(LONGEST_NUMBER);
    int at = out.length();
    long zigzag = (value << 1) ^ (value >> 63);
    while ((zigzag & ~0x7FL) != 0) {
      bytes[at++] = (byte) (zigzag | 0x80);
      zigzag >>>= 7;
    }
    bytes[at++] = (byte) zigzag;
    out.setLength(at);
  }

  static void writeBytes(byte[] bytes, int offset, int length, ByteBuilder out) {
    writeLong(length, out);
    out.append(bytes, offset, length);
  }

  public static void writeBytes(byte[] bytes, ByteBuilder out) {
    writeBytes(bytes, 0, bytes.length, out);
  }

  static void writeFixedInt(int value, ByteBuilder out) {
    Words.put(out.reserve(Long.BYTES), out.length(), value);
    out.setLength(out.length() + Integer.BYTES);
  }

  static void writeFixedLong(long value, ByteBuilder out) {
    Words.put(out.reserve(Long.BYTES), out.length(), value);
    out.setLength(out.length() + Long.BYTES);
  }
}

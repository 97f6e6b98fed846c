package dev.refract.format.avro.encoding;

import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.text.Words;

/** Appends the primitives of Avro's binary encoding. */
public final class AvroOutput {

  private AvroOutput() {}

  static void writeBytes(byte[] bytes, int offset, int length, ByteBuilder out) {
    out.appendVarint(length);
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

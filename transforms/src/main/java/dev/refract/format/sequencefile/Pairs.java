package dev.refract.format.sequencefile;

import dev.refract.schemas.ByteBuilder;

/**
 * The layout of one pair in an uncompressed file, which pairs also have in memory: the length of
 * key and value together, the length of the key, the key, and the value.
 */
final class Pairs {
  /** The bytes before the key. */
  static final int PREFIX = 2 * Integer.BYTES;

  private Pairs() {}

  static int keyLength(byte[] pair, int start) {
    return BinaryNumbers.intAt(pair, start + Integer.BYTES);
  }

  static int valueStart(byte[] pair, int start) {
    return start + PREFIX + keyLength(pair, start);
  }

  /** Leaves room for the lengths, and returns where the pair starts. */
  static int start(ByteBuilder out) {
    int start = out.length();
    out.reserve(PREFIX);
    out.setLength(start + PREFIX);
    return start;
  }

  /** Fills in the lengths, once the key and the value are appended. */
  static void end(ByteBuilder out, int start, int keyLength) {
    BinaryNumbers.putInt(out.array(), start, out.length() - start - PREFIX);
    BinaryNumbers.putInt(out.array(), start + Integer.BYTES, keyLength);
  }
}

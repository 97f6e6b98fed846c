package dev.refract.format.parquet;

import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;

/** The encoding of levels and dictionary ids: runs of one number, and bit-packed ones between. */
final class Hybrid {
  private Hybrid() {}

  /** The bits that numbers up to a highest take. */
  static int widthOf(int highest) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(highest);
  }

  /** An encoder with room for a count of numbers. */
  static RunLengthBitPackingHybridEncoder encoder(int highest, int count) {
    int width = widthOf(highest);
    int room = (int) ((long) count * width / Byte.SIZE) + Long.SIZE;
    return new RunLengthBitPackingHybridEncoder(
        width, room, room, HeapByteBufferAllocator.getInstance());
  }
}

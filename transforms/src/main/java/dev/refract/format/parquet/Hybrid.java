package dev.refract.format.parquet;

import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;

/** The encoding of levels and dictionary ids: runs of one number, and bit-packed ones between. */
final class Hybrid {
  private Hybrid() {}

  /** An encoder with room for a count of numbers. */
  static RunLengthBitPackingHybridEncoder encoder(int highest, int count) {
    int width = BytesUtils.getWidthFromMaxInt(highest);
    int room = (int) ((long) count * width / Byte.SIZE) + Long.SIZE;
    return new RunLengthBitPackingHybridEncoder(
        width, room, room, HeapByteBufferAllocator.getInstance());
  }
}

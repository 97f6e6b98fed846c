package dev.refract.sort;

import dev.refract.files.job.Job;
import dev.refract.files.job.WrittenPart;
import dev.refract.sort.run.Block;
import java.io.Serializable;
import java.util.List;

/** What a sort's steps hand one another. */
sealed interface Piece extends Serializable {
  /** Some records, in order. */
  record Sorted(Block block) implements Piece {}

  /**
   * What came of sorting a batch, besides its blocks.
   *
   * @param read the batch's report, as the commit takes it but for the count
   * @param sample keys that stand for equal shares of its records
   * @param bytes the size of its records as entries
   */
  record Digest(WrittenPart read, List<byte[]> sample, long records, long bytes) implements Piece {}

  /**
   * Goes ahead of a range's blocks, and says what to make of them.
   *
   * @param index its place among the ranges, whose results follow those of the batches
   * @param reads the batches' results, which travel to the commit with the first range
   */
  record Range(Job job, int index, int ranges, int batches, List<WrittenPart> reads)
      implements Piece {}
}

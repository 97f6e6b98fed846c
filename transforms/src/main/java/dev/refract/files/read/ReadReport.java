package dev.refract.files.read;

import dev.refract.schemas.BadDataException;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What came of reading a batch of splits. Counts travel as data because runners' counters also
 * count failed attempts.
 *
 * @param splits one for each split that was started
 * @param unmatchedFields the declared fields that none of its records has; null if it has no
 *     records to judge by
 * @param rejects the temporary file of its bad records, if it has one
 * @param failure what stopped it, in its last split
 */
public record ReadReport(
    List<SplitCounts> splits,
    long rejected,
    long nulledFields,
    @Nullable Set<String> unmatchedFields,
    @Nullable String rejects,
    @Nullable Failure failure)
    implements Serializable {

  /** For a step that reads no files. */
  public static final ReadReport NONE = new ReadReport(List.of(), 0, 0, null, null, null);

  /** For a step whose records, so many in all, come from no files. */
  public static ReadReport ofCounts(long records, long rejected) {
    return new ReadReport(
        List.of(new SplitCounts("", true, 0, records)), rejected, 0, null, null, null);
  }

  /** A split's counts, good and bad records together. */
  public record SplitCounts(String file, boolean startsFile, long lines, long records)
      implements Serializable {}

  /** A problem, at a line or a record number that counts from its split's start; 0 for none. */
  public record Failure(long offset, long line, long record, BadDataException problem)
      implements Serializable {}

  long records() {
    return splits.stream().mapToLong(SplitCounts::records).sum();
  }
}

package dev.refract.files;

import dev.refract.files.job.SummaryMetrics;
import java.io.Serializable;
import java.util.Set;
import org.apache.beam.sdk.PipelineResult;

/**
 * The exact counts of a published run: read = written + rejected + dropped.
 *
 * @param dropped good records left out because of a limit
 * @param nulledFields bad values that were written as null
 * @param unmatchedFields the names of the declared fields that no input record has, not even as
 *     null
 */
public record Summary(
    long read,
    long written,
    long rejected,
    long dropped,
    long nulledFields,
    Set<String> unmatchedFields)
    implements Serializable {
  public Summary {
    unmatchedFields = Set.copyOf(unmatchedFields);
  }

  /** The counts of a run whose fields were all found. */
  public Summary(long read, long written, long rejected, long dropped, long nulledFields) {
    this(read, written, rejected, dropped, nulledFields, Set.of());
  }

  /**
   * The summary of a finished pipeline that has one output.
   *
   * @throws IllegalStateException if it has several, whose counts differ
   */
  public static Summary of(PipelineResult result) {
    return SummaryMetrics.read(result);
  }

  @Override
  public String toString() {
    return read
        + " read, "
        + written
        + " written, "
        + rejected
        + " rejected"
        + (dropped > 0 ? ", " + dropped + " dropped by the limit" : "")
        + (nulledFields > 0
            ? ", "
                + nulledFields
                + (nulledFields == 1 ? " bad field" : " bad fields")
                + " set to null"
            : "");
  }
}

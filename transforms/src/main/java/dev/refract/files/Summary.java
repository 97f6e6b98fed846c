package dev.refract.files;

import dev.refract.files.graph.RunMetrics;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.beam.sdk.PipelineResult;
import org.jspecify.annotations.Nullable;

/**
 * The exact counts of a published run: read + added = written + rejected + filtered + dropped. Two
 * summaries are equal if all but their {@link #details} are.
 *
 * @param dropped good records left out because of a limit
 * @param nulledFields bad values that were written as null
 * @param unmatchedFields the names of the declared fields that no input record has, not even as
 *     null
 * @param filtered good records that a step such as {@code where} left out
 * @param added records that a step such as {@code explode} made beyond one for each
 * @param emptyRows rows of bare separators, which are not among those read
 */
public record Summary(
    long read,
    long written,
    long rejected,
    long dropped,
    long nulledFields,
    Set<String> unmatchedFields,
    long filtered,
    long added,
    long emptyRows,
    Details details)
    implements Serializable {
  /**
   * The files of a run, and what it has to tell the user.
   *
   * @param inputs the files that were read
   * @param skippedInputs the files that an append had landed before
   * @param parts the data files that were published
   * @param rejects the file that holds the bad records, if one was written
   */
  public record Details(
      long inputs, long skippedInputs, long parts, @Nullable String rejects, List<String> notes)
      implements Serializable {
    static final Details NONE = new Details(0, 0, 0, null, List.of());
  }

  public Summary {
    unmatchedFields = Set.copyOf(unmatchedFields);
  }

  /** The counts of a run with no steps, whose fields were all found. */
  public Summary(long read, long written, long rejected, long dropped, long nulledFields) {
    this(read, written, rejected, dropped, nulledFields, Set.of());
  }

  /** The counts of a run with no steps. */
  public Summary(
      long read,
      long written,
      long rejected,
      long dropped,
      long nulledFields,
      Set<String> unmatchedFields) {
    this(read, written, rejected, dropped, nulledFields, unmatchedFields, 0, 0, 0, Details.NONE);
  }

  /**
   * The summary of a finished pipeline that has one output.
   *
   * @throws IllegalStateException if it has several, whose counts differ
   */
  public static Summary of(PipelineResult result) {
    RunMetrics run = RunMetrics.of(result);
    return new Summary(
        run.count("read"),
        run.count("written"),
        run.count("rejected"),
        run.count("dropped"),
        run.count("nulledFields"),
        Set.copyOf(run.text("unmatched")),
        run.count("filtered"),
        run.count("added"),
        run.count("emptyRows"),
        new Details(
            run.count("inputs"),
            run.count("skippedInputs"),
            run.count("parts"),
            run.text("rejects").stream().findFirst().orElse(null),
            run.text("notes")));
  }

  /** What {@link #of} reads back. */
  RunMetrics toMetrics() {
    return new RunMetrics(
        Map.ofEntries(
            Map.entry("read", read),
            Map.entry("written", written),
            Map.entry("rejected", rejected),
            Map.entry("dropped", dropped),
            Map.entry("nulledFields", nulledFields),
            Map.entry("filtered", filtered),
            Map.entry("added", added),
            Map.entry("emptyRows", emptyRows),
            Map.entry("inputs", details.inputs()),
            Map.entry("skippedInputs", details.skippedInputs()),
            Map.entry("parts", details.parts())),
        Map.of(
            "unmatched",
            List.copyOf(unmatchedFields),
            "rejects",
            Stream.ofNullable(details.rejects()).toList(),
            "notes",
            details.notes()));
  }

  private List<Object> counts() {
    return List.of(
        read,
        written,
        rejected,
        dropped,
        nulledFields,
        unmatchedFields,
        filtered,
        added,
        emptyRows);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Summary summary && counts().equals(summary.counts());
  }

  @Override
  public int hashCode() {
    return counts().hashCode();
  }

  @Override
  public String toString() {
    return read
        + " read"
        + ifAny(added, "added")
        + ", "
        + written
        + " written, "
        + rejected
        + " rejected"
        + ifAny(filtered, "filtered")
        + ifAny(dropped, "dropped by the limit")
        + ifAny(nulledFields, "bad field(s) set to null")
        + ifAny(emptyRows, "empty row(s) skipped")
        + ifAny(details.skippedInputs(), "file(s) landed before");
  }

  private static String ifAny(long count, String what) {
    return count == 0 ? "" : ", " + count + " " + what.replace("(s)", count == 1 ? "" : "s");
  }
}

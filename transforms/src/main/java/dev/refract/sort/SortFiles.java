package dev.refract.sort;

import dev.refract.files.CommitFiles;
import dev.refract.files.FileInput;
import dev.refract.files.FileOutput;
import dev.refract.files.FileTransform;
import dev.refract.files.Summary;
import dev.refract.files.job.SplitFiles;
import dev.refract.schemas.ConfigurationException;
import dev.refract.sort.job.SortStages;
import dev.refract.sort.key.SortOrder;
import dev.refract.sort.run.Groups;
import dev.refract.sort.shuffle.Tuning;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * Sorts files of any format into any other: by group, then by the order fields, then by place in
 * the input. A group lies in one part, and the parts in name order are the whole order.
 *
 * <pre>{@code
 * pipeline.apply(
 *     SortFiles.of(FileInput.from("events.avro"), FileOutput.to("latest/").withFormat("avro"))
 *         .groupBy("Id")
 *         .orderBy("TimeStamp:desc")
 *         .withLimitPerGroup(3));
 * }</pre>
 */
public final class SortFiles extends FileTransform<SortFiles> {
  private static final long serialVersionUID = 1L;

  private String groupBy = "";
  private String orderBy = "";
  private long limitPerGroup = Groups.NO_LIMIT;
  private @Nullable String qualify;
  private Tuning tuning = Tuning.DEFAULT;

  private SortFiles(FileInput input, FileOutput output) {
    super(input, output);
  }

  private SortFiles(SortFiles other) {
    super(other);
    groupBy = other.groupBy;
    orderBy = other.orderBy;
    limitPerGroup = other.limitPerGroup;
    qualify = other.qualify;
    tuning = other.tuning;
  }

  public static SortFiles of(FileInput input, FileOutput output) {
    return new SortFiles(input, output);
  }

  /** Takes fields' names or JSON paths. */
  public SortFiles groupBy(String... fields) {
    return changed(copy -> copy.groupBy = String.join(",", fields));
  }

  /** Takes fields' names or JSON paths, which may end in {@code :desc} and {@code :nulls-first}. */
  public SortFiles orderBy(String... fields) {
    return changed(copy -> copy.orderBy = String.join(",", fields));
  }

  /** Keeps each group's first records only. With no group fields, the input is one group. */
  public SortFiles withLimitPerGroup(long limit) {
    if (limit < 1) {
      throw new ConfigurationException("--limit-per-group is " + limit + ", expected 1 or more");
    }
    return changed(copy -> copy.limitPerGroup = limit);
  }

  /**
   * Filters after the limit per group and {@link #select}, whose names it sees besides the input's.
   */
  public SortFiles qualify(String expression) {
    return changed(copy -> copy.qualify = expression);
  }

  SortFiles withTuning(Tuning tuning) {
    return changed(copy -> copy.tuning = tuning);
  }

  private SortFiles changed(Consumer<SortFiles> change) {
    SortFiles copy = copy();
    change.accept(copy);
    return copy;
  }

  @Override
  protected SortFiles copy() {
    return new SortFiles(this);
  }

  @Override
  public PCollection<Summary> expand(PBegin begin) {
    SortOrder order = SortOrder.of(groupBy, orderBy);
    Set<String> names =
        Stream.concat(order.groupBy().stream(), order.orderBy().stream())
            .map(field -> field.path().replaceFirst("^\\$\\.?", ""))
            .collect(Collectors.toSet());
    SplitFiles split = split(names, qualify);
    return SortStages.sort(begin.apply(split), split.steps(), order, limitPerGroup, tuning)
        .apply(CommitFiles.create());
  }
}

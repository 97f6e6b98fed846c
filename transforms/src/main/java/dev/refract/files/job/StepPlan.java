package dev.refract.files.job;

import static java.util.Objects.requireNonNull;

import dev.refract.expr.ListItem;
import dev.refract.files.input.PartitionFilter;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.Field;
import dev.refract.schemas.RecordSchema;
import dev.refract.steps.RecordStep;
import dev.refract.steps.chain.FieldView;
import dev.refract.steps.chain.StepChain;
import dev.refract.steps.reshape.Explode;
import dev.refract.steps.reshape.Select;
import dev.refract.steps.reshape.Where;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A run's steps, in two halves so that a sort can come between them.
 *
 * @param early those up to and including the filter
 * @param select chooses the output's fields and partitions
 * @param fit gives the records the fields of the table that they are added to
 * @param sortFields the names that a sort goes by; null if the input's order is kept
 */
public record StepPlan(
    List<RecordStep> early,
    @Nullable Select select,
    @Nullable RecordStep fit,
    long limit,
    @Nullable Set<String> sortFields)
    implements Serializable {
  public static final StepPlan NONE = of(List.of());

  public static StepPlan of(List<RecordStep> steps) {
    return new StepPlan(steps, null, null, StepChain.NO_LIMIT, null);
  }

  /** Adds the late steps. A table that is added to may say how to partition. */
  public StepPlan writingTo(OutputSpec output, @Nullable String columns, @Nullable String qualify) {
    if (output.appends() && hasLimit()) {
      throw new ConfigurationException("--append lands whole files, so it cannot take --limit");
    }
    String partitionBy =
        output.partitionBy() == null && output.path().isAccessible()
            ? TablePlan.of(output).output().partitionBy()
            : output.partitionBy();
    Select parsed =
        columns == null && qualify == null && partitionBy == null
            ? null
            : Select.parse(columns, qualify, partitionBy, sortFields != null);
    return new StepPlan(early, parsed, null, limit, sortFields);
  }

  StepPlan fittedTo(TablePlan table) {
    List<String> names =
        select == null
            ? List.of()
            : select.partitions().stream().map(item -> item.name().orElseThrow()).toList();
    return new StepPlan(early, select, table.step(names).orElse(null), limit, sortFields);
  }

  /** The top-level names that any step or the sort refers to. */
  Set<String> fieldNames() {
    Set<String> names = new HashSet<>(sortFields == null ? Set.of() : sortFields);
    Stream.concat(early.stream(), Stream.ofNullable(select))
        .forEach(step -> names.addAll(step.fieldNames()));
    return names;
  }

  /** Rules out directories by the filter, unless another step could change what the filter sees. */
  @Nullable PartitionFilter partitionFilter() {
    return !early.isEmpty()
            && early.get(early.size() - 1) instanceof Where where
            && early.stream().allMatch(step -> step instanceof Where || step instanceof Explode)
        ? where::mayMatch
        : null;
  }

  /** Whether records go from the parser to the encoder with nothing looking at their fields. */
  boolean isEmpty() {
    return early.isEmpty() && select == null && fit == null && sortFields == null;
  }

  /** Those of a table's fields that come from the input's fields of the same name. */
  List<Field> copiedFields(TablePlan table) {
    if (!early.stream().allMatch(Where.class::isInstance)
        || (select != null && !select.columns().isEmpty())) {
      return List.of();
    }
    List<Field> fields =
        new ArrayList<>(table.schema().map(RecordSchema::fields).orElse(List.of()));
    for (ListItem.Single item : select == null ? List.<ListItem.Single>of() : select.partitions()) {
      table.partitionFields().stream()
          .filter(field -> item.expression().isJust(field.name()))
          .forEach(fields::add);
    }
    return fields;
  }

  /** Whether some of a file's good records may be left out. */
  boolean filters() {
    return hasLimit()
        || early.stream().anyMatch(Where.class::isInstance)
        || (select != null && select.qualify() != null);
  }

  public boolean isPartitioned() {
    return select != null && !select.partitions().isEmpty();
  }

  /** Whether the late steps must come after a sort, and after its limit for each group. */
  public boolean needsSortedRecords() {
    return select != null
        && (!select.columns().isEmpty() || select.qualify() != null || select.usesGroupFunctions());
  }

  public boolean hasLimit() {
    return limit != StepChain.NO_LIMIT;
  }

  /** The most records that reading may stop at. A sort must see them all. */
  long readLimit() {
    return sortFields == null ? limit : StepChain.NO_LIMIT;
  }

  /**
   * Appends the late steps, after which the records are the ones to encode. Returns the last, if
   * there are partitions.
   */
  public @Nullable Partitioner addLate(StepChain chain) {
    FieldView.hideSourceFields(chain.addAll(Stream.ofNullable(select).toList()));
    chain.addAll(Stream.ofNullable(fit).toList());
    return isPartitioned()
        ? chain.add(new Partitioner(chain.schema(), requireNonNull(select).partitions().size()))
        : null;
  }
}

package dev.refract.steps.reshape;

import static java.util.function.Predicate.not;

import dev.refract.expr.Evaluator;
import dev.refract.expr.Scope;
import dev.refract.schemas.DataRecord;
import dev.refract.schemas.Demand;
import dev.refract.schemas.DemandLevel;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.Value;
import dev.refract.steps.Operator;
import dev.refract.steps.SourceFields;
import dev.refract.steps.reshape.Column.Computed;
import dev.refract.steps.reshape.Column.Passed;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A {@link Select} for one schema and one thread. */
final class SelectOperator implements Operator {
  private final RecordSchema input;
  private final RecordSchema schema;
  private final Scope scope;
  private final List<Column> columns;
  private final Computed[] selected;
  private final Computed[] partitions;
  private final @Nullable Evaluator qualify;
  private final boolean onlyFilters;
  private @Nullable DataRecord output;

  SelectOperator(Select select, RecordSchema input) {
    this.input = input;
    scope = new Scope(input, select.grouped());
    ColumnList list = new ColumnList(input.fields(), scope, select.columns());
    selected = computed(list.all());
    scope.preferDefinedNames();
    qualify = select.qualify() == null ? null : scope.compileCondition(select.qualify());
    select.partitions().forEach(list::partitionBy);
    columns = list.all();
    partitions =
        Stream.of(computed(columns))
            .filter(not(Set.of(selected)::contains))
            .toArray(Computed[]::new);
    onlyFilters = select.columns().isEmpty() && select.partitions().isEmpty();
    schema = onlyFilters ? input : input.withFields(columns.stream().map(Column::field).toList());
  }

  private static Computed[] computed(List<Column> columns) {
    return columns.stream().filter(Computed.class::isInstance).toArray(Computed[]::new);
  }

  @Override
  public RecordSchema schema() {
    return schema;
  }

  @Override
  public Demand demand(Demand output) {
    if (onlyFilters) {
      return output.withValuesOf(scope.fieldsUsed()).withFilter(null);
    }
    Set<Integer> passed = new HashSet<>();
    Set<Integer> values = new HashSet<>(scope.fieldsUsed());
    for (int i = 0; i < columns.size(); i++) {
      if (columns.get(i) instanceof Passed column) {
        passed.add(column.position());
        if (output.values().contains(i)) {
          values.add(column.position());
        }
      }
    }
    boolean usesAll =
        IntStream.range(0, input.fields().size())
            .filter(i -> !SourceFields.contains(input.fields().get(i)))
            .allMatch(i -> passed.contains(i) || values.contains(i));
    // A demand has one level for all unlisted fields, so unused ones can only be skipped by
    // listing all the others.
    return usesAll
        ? new Demand(output.level(), null, values)
        : new Demand(DemandLevel.NOTHING, null, values).withValuesOf(passed);
  }

  @Override
  public void startGroup() {
    scope.startGroup();
  }

  @Override
  public void process(DataRecord record, Consumer<DataRecord> next) {
    Value root = record.root();
    for (Computed column : selected) {
      column.evaluator().prepare(root);
      column.fill(root);
    }
    for (Computed column : partitions) {
      column.evaluator().prepare(root);
    }
    if (qualifies(root)) {
      for (Computed column : partitions) {
        column.fill(root);
      }
      next.accept(onlyFilters ? record : outputOver(record));
    }
    scope.commit();
  }

  private boolean qualifies(Value record) {
    if (qualify == null) {
      return true;
    }
    qualify.prepare(record);
    return qualify.test(record);
  }

  private DataRecord outputOver(DataRecord record) {
    if (output == null) {
      output =
          DataRecord.viewOf(schema, columns.stream().map(each -> each.cellIn(record)).toList());
    }
    return output;
  }
}

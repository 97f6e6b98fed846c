package dev.refract.steps.chain;

import static java.util.Objects.requireNonNull;

import dev.refract.schemas.BoundsFilter;
import dev.refract.schemas.DataRecord;
import dev.refract.schemas.Demand;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.Value;
import dev.refract.steps.Operator;
import dev.refract.steps.SourceFields;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Shows a record with fields added or left out, and copies nothing. */
public final class FieldView implements Operator {
  private final RecordSchema schema;

  /** The position in the input of each field shown; -1 for an added one. */
  private final int[] sources;

  private final Map<String, Value> addedCells;
  private final boolean keepsNative;
  private @Nullable DataRecord view;

  /**
   * @param schema the fields to show, each found by its name
   * @param addedCells the cells of fields that are not the input's, which the caller fills
   * @param keepsNative whether the input's native bytes still stand for the fields that get written
   */
  public FieldView(
      RecordSchema input, RecordSchema schema, Map<String, Value> addedCells, boolean keepsNative) {
    this.schema = schema;
    Map<String, Integer> positions = new HashMap<>();
    input.fields().forEach(field -> positions.put(field.name(), positions.size()));
    addedCells.keySet().forEach(name -> positions.put(name, -1));
    sources =
        schema.fields().stream()
            .mapToInt(field -> requireNonNull(positions.get(field.name())))
            .toArray();
    this.addedCells = addedCells;
    this.keepsNative = keepsNative;
  }

  /** Appends a step that leaves out the {@link SourceFields}, if there are any. */
  public static void hideSourceFields(StepChain chain) {
    RecordSchema input = chain.schema();
    if (input.fields().stream().anyMatch(SourceFields::contains)) {
      chain.add(new FieldView(input, SourceFields.withoutAny(input), Map.of(), true));
    }
  }

  @Override
  public RecordSchema schema() {
    return schema;
  }

  @Override
  public Demand demand(Demand output) {

    Set<Integer> values =
        output.values().stream()
            .map(i -> sources[i])
            .filter(i -> i >= 0)
            .collect(Collectors.toSet());
    Demand mapped = new Demand(output.level(), keepsNative ? output.encoding() : null, values);
    BoundsFilter filter = output.filter();
    return filter == null
        ? mapped
        : mapped.withFilter(
            bounds -> filter.mayMatch(i -> sources[i] < 0 ? null : bounds.apply(sources[i])));
  }

  @Override
  public void process(DataRecord record, Consumer<DataRecord> next) {
    if (view == null) {

      List<Value> cells =
          IntStream.range(0, sources.length)
              .mapToObj(
                  i ->
                      sources[i] < 0
                          ? requireNonNull(addedCells.get(schema.fields().get(i).name()))
                          : record.field(sources[i]))
              .toList();
      view = keepsNative ? record.withCells(schema, cells) : DataRecord.viewOf(schema, cells);
    }
    next.accept(view);
  }
}

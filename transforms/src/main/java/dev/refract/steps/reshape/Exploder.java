package dev.refract.steps.reshape;

import dev.refract.schemas.BoundsFilter;
import dev.refract.schemas.DataRecord;
import dev.refract.schemas.Demand;
import dev.refract.schemas.Field;
import dev.refract.schemas.Kind;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.Type;
import dev.refract.schemas.Value;
import dev.refract.steps.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An {@link Explode} for one schema and one thread. */
final class Exploder implements Operator {
  private final int[] route;
  private final RecordSchema schema;
  private final JsonArray untyped;

  /** The one top-level cell that is not the input's own. */
  private final Value changed;

  private @Nullable DataRecord output;

  /**
   * @param route the list's path, as a position in each nested record
   */
  Exploder(String name, RecordSchema input, List<Integer> route) {
    this.route = route.stream().mapToInt(Integer::intValue).toArray();
    schema = input.withFields(withElement(input.type(), 0));
    untyped = new JsonArray(name);
    changed = new Value(schema.type().member(this.route[0]));
  }

  /** The fields of a record on the route, once the element has taken the list's place. */
  private List<Field> withElement(Type record, int depth) {
    List<Field> fields = new ArrayList<>(record.members());
    Field field = fields.get(route[depth]);
    Type type = field.type();
    Type replacement =
        depth < route.length - 1
            ? Type.record(withElement(type, depth + 1))
            : (type.kind() == Kind.LIST ? type : JsonArray.TYPE).member(0).withNullable(true);
    fields.set(route[depth], Field.of(field.name(), replacement));
    return fields;
  }

  @Override
  public RecordSchema schema() {
    return schema;
  }

  @Override
  public Demand demand(Demand output) {
    BoundsFilter filter = output.filter();
    Demand needed =
        new Demand(output.level(), null, output.values()).withValuesOf(List.of(route[0]));
    return filter == null
        ? needed
        : needed.withFilter(bounds -> filter.mayMatch(i -> i == route[0] ? null : bounds.apply(i)));
  }

  @Override
  public void process(DataRecord record, Consumer<DataRecord> next) {
    DataRecord exploded = outputOver(record);
    Value from = record.field(route[0]);
    Value place = changed;
    for (int depth = 1; depth < route.length && !from.isNull(); depth++) {
      copyAllBut(route[depth], from, place);
      from = from.child(route[depth]);
      place = place.child(route[depth]);
    }
    Value list = from.isNull() || from.kind() == Kind.LIST ? from : untyped.read(from);
    int size = list.isNull() ? 0 : list.size();
    if (size == 0) {
      place.setNull();
      next.accept(exploded);
    }
    for (int i = 0; i < size; i++) {
      place.setFrom(list.child(i));
      next.accept(exploded);
    }
  }

  private static void copyAllBut(int position, Value from, Value to) {
    to.start();
    for (int i = 0; i < from.size(); i++) {
      if (i != position) {
        to.child(i).setFrom(from.child(i));
      }
    }
  }

  private DataRecord outputOver(DataRecord record) {
    if (output == null) {
      List<Value> cells =
          IntStream.range(0, schema.fields().size())
              .mapToObj(i -> i == route[0] ? changed : record.field(i))
              .toList();
      output = DataRecord.viewOf(schema, cells);
    }
    return output;
  }
}

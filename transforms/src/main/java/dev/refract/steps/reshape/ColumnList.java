package dev.refract.steps.reshape;

import dev.refract.expr.Evaluator;
import dev.refract.expr.ListItem;
import dev.refract.expr.Scope;
import dev.refract.schemas.Field;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Value;
import dev.refract.schemas.bind.ValuePath;
import dev.refract.steps.SourceFields;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Works out the columns of a {@link Select}'s output, and refuses names that collide. */
final class ColumnList {
  private final List<Field> input;
  private final Scope scope;
  private final List<Column> stored = new ArrayList<>();
  private final List<Column> partitions = new ArrayList<>();
  private final Set<String> names = new HashSet<>();

  ColumnList(List<Field> input, Scope scope, List<ListItem> items) {
    this.input = input;
    this.scope = scope;
    if (items.isEmpty()) {
      ownFields(IntStream.range(0, input.size()).boxed().toList()).forEach(stored::add);
    }
    items.forEach(this::select);
    if (stored.isEmpty() && !items.isEmpty() && !input.isEmpty()) {
      throw items.get(0).expression().mistake("this leaves no field to write");
    }
  }

  /** The stored columns, and then those of the partitions. */
  List<Column> all() {
    return Stream.concat(stored.stream(), partitions.stream()).toList();
  }

  private Stream<Column> ownFields(List<Integer> positions) {
    return positions.stream()
        .filter(position -> !SourceFields.contains(input.get(position)))
        .map(position -> new Column.Passed(input.get(position), position));
  }

  private void select(ListItem item) {
    if (item instanceof ListItem.Single single) {
      Column column = column(single);
      store(column, item);
      if (column instanceof Column.Computed computed) {
        scope.define(column.field(), computed.cell());
      } else if (column instanceof Column.Passed passed && single.alias() != null) {
        scope.define(column.field(), passed.position());
      }
    } else if (item instanceof ListItem.Star star && star.isTopLevel()) {
      ownFields(star.positionsIn(input)).forEach(column -> store(column, item));
    } else {
      ((ListItem.Star) item).expand(scope).forEach(this::select);
    }
  }

  private void store(Column column, ListItem item) {
    String name = column.field().name();
    if (!names.add(name)) {
      throw item.expression()
          .mistake(
              "the output would have two fields called %s; rename one with AS, or write * EXCLUDE (%s)"
                  .formatted(name, name));
    }
    stored.add(column);
  }

  private Column column(ListItem.Single item) {
    OptionalInt position = scope.positionOf(item.expression());
    if (position.isEmpty()) {
      Evaluator evaluator = scope.compile(item.expression());
      Field field = evaluator.toField(item.name().orElse(item.text()));
      return new Column.Computed(field, evaluator, new Value(field.type()));
    }
    Field field = input.get(position.getAsInt());
    return new Column.Passed(
        new Field(
            item.alias() == null ? field.name() : item.alias(),
            field.type(),
            null,
            field.fallback(),
            field.constraints(),
            SourceFields.contains(field) ? Map.of() : field.settings()),
        position.getAsInt());
  }

  /** Adds a partition's column. If it is among the stored columns, it leaves them. */
  void partitionBy(ListItem.Single item) {
    String name = item.name().orElseThrow();
    int sameName = ValuePath.indexOf(name, stored.stream().map(Column::field).toList());
    if (partitions.stream().anyMatch(other -> other.field().name().equalsIgnoreCase(name))) {
      throw item.expression().mistake("there are two partitions called " + name);
    }
    if (sameName >= 0 && !item.expression().isJust(name)) {
      throw item.expression()
          .mistake(
              ("the partition %s would hide the field of that name; give it another with AS, or"
                      + " --select '* EXCLUDE (%s)'")
                  .formatted(name, name));
    }
    Column column = sameName >= 0 ? stored.remove(sameName) : column(item);
    Kind kind = column.field().type().kind();
    if (kind.isNested()) {
      throw item.expression()
          .mistake("a partition needs one value, but " + name + " is a " + column.field().type());
    }
    if (stored.isEmpty() && !input.isEmpty()) {
      throw item.expression()
          .mistake("partitions are not stored, so this leaves no field to write");
    }
    partitions.add(column);
  }
}

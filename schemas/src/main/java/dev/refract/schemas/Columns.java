package dev.refract.schemas;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Flattens a record type into the columns of a table: nested records become dotted names. */
public final class Columns {
  /**
   * One column.
   *
   * @param route the position of the field in each record on the way to it
   */
  public record Column(String name, Field field, JsonPath path, int[] route) {
    /** The column's value in a record, or the null parent that stands in its way. */
    public Value select(Value record) {
      Value value = record.child(route[0]);
      for (int i = 1; i < route.length && !value.isNull(); i++) {
        value = value.child(route[i]);
      }
      return value;
    }
  }

  private final List<Column> columns = new ArrayList<>();
  private final Set<List<Field>> enclosing = Collections.newSetFromMap(new IdentityHashMap<>());

  private Columns() {}

  /** The columns in order. Where names would collide, the nested one gains a number. */
  public static List<Column> of(Type record) {
    Columns flat = new Columns();
    flat.add(record, "", List.of(), new int[0]);
    Set<String> wanted = flat.columns.stream().map(Column::name).collect(Collectors.toSet());
    Set<String> taken = new HashSet<>();
    flat.columns.stream()
        .filter(column -> column.route().length == 1)
        .forEach(column -> taken.add(column.name()));
    List<Column> distinct = new ArrayList<>();
    for (Column column : flat.columns) {
      String name = column.name();
      if (column.route().length > 1 && !taken.add(name)) {
        name = numbered(name, wanted, taken);
      }
      distinct.add(new Column(name, column.field(), column.path(), column.route()));
    }
    return distinct;
  }

  /** Takes the first of name_2, name_3 and so on that no other column has or wants. */
  private static String numbered(String name, Set<String> wanted, Set<String> taken) {
    for (int n = 2; ; n++) {
      String candidate = name + "_" + n;
      if (!wanted.contains(candidate) && taken.add(candidate)) {
        return candidate;
      }
    }
  }

  private void add(Type record, String prefix, List<JsonPath.Step> steps, int[] route) {
    enclosing.add(record.members());
    for (int i = 0; i < record.members().size(); i++) {
      Field field = record.members().get(i);
      List<JsonPath.Step> path = new ArrayList<>(steps);
      path.add(new JsonPath.Step(field.name(), 0));
      int[] fieldRoute = Arrays.copyOf(route, route.length + 1);
      fieldRoute[route.length] = i;
      Type type = field.type();
      // A record inside itself has no last column, so it stays whole, as JSON.
      if (type.kind() == Kind.RECORD
          && !type.members().isEmpty()
          && !enclosing.contains(type.members())) {
        add(type, prefix + field.name() + ".", path, fieldRoute);
      } else if (columns.size() == Limits.COLUMNS) {
        throw Limits.tooManyColumns();
      } else {
        columns.add(new Column(prefix + field.name(), field, new JsonPath(path), fieldRoute));
      }
    }
    enclosing.remove(record.members());
  }
}

package dev.refract.format.parquet;

import dev.refract.schemas.Kind;
import dev.refract.schemas.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.parquet.format.LogicalType;

/**
 * A file's columns and groups, by the paths that Refract would write them under. Comparing the
 * input's with the output's tells which metadata and field ids still apply.
 */
final class StoredColumns {
  static final StoredColumns NONE = new StoredColumns();

  private final Map<List<String>, Layout> byPath = new LinkedHashMap<>();

  private StoredColumns() {}

  StoredColumns(Layout root) {
    addMembers(root, List.of());
  }

  private void addMembers(Layout parent, List<String> path) {
    for (int i = 0; i < parent.members().length; i++) {
      List<String> inner =
          switch (parent.type().kind()) {
            case LIST -> Layouts.append(Layouts.append(path, "list"), "element");
            case MAP -> Layouts.append(Layouts.append(path, "key_value"), i == 0 ? "key" : "value");
            default -> Layouts.append(path, parent.members()[i].element().name);
          };
      byPath.put(inner, parent.members()[i]);
      addMembers(parent.members()[i], inner);
    }
  }

  /** The logical type at a path, if the values there are of this kind. */
  Optional<LogicalType> logicalType(List<String> path, Kind kind) {
    return Optional.ofNullable(byPath.get(path))
        .filter(layout -> layout.type().kind() == kind)
        .map(layout -> Annotations.logicalType(layout.element()));
  }

  /** Whether another file has these columns in this order, and no others. */
  boolean isSameAs(StoredColumns other) {
    return List.copyOf(byPath.keySet()).equals(List.copyOf(other.byPath.keySet()))
        && byPath.keySet().stream().allMatch(path -> isSameAt(path, other));
  }

  /** Whether another file has this top-level field, with all that lies beneath it. */
  boolean hasSameField(String name, StoredColumns other) {
    return byPath.containsKey(List.of(name))
        && byPath.keySet().stream()
            .filter(path -> path.get(0).equals(name))
            .allMatch(path -> isSameAt(path, other));
  }

  private boolean isSameAt(List<String> path, StoredColumns other) {
    Layout ours = byPath.get(path);
    Layout theirs = other.byPath.get(path);
    return ours != null && theirs != null && traits(ours.type()).equals(traits(theirs.type()));
  }

  private static List<Object> traits(Type type) {
    return List.of(type.kind(), type.annotation(), type.precision(), type.scale(), type.unit());
  }

  /** Gives the field ids to a file that has the same columns. */
  void copyIdsTo(StoredColumns other) {
    byPath.forEach(
        (path, ours) -> {
          Layout theirs = other.byPath.get(path);
          // A repeated field is both a list and its element, and only the list takes its id.
          Layout list = byPath.get(path.subList(0, Math.max(0, path.size() - 2)));
          boolean shared = list != null && list.element().equals(ours.element());
          if (theirs != null && ours.element().isSetField_id() && !shared) {
            theirs.element().setField_id(ours.element().field_id);
          }
        });
  }
}

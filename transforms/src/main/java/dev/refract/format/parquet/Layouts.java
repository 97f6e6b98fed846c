package dev.refract.format.parquet;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.Field;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Limits;
import dev.refract.schemas.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;

/** Finds the records, lists and maps in a Parquet schema, including the legacy list forms. */
final class Layouts {
  private record Node(SchemaElement element, List<String> path, List<Node> children) {
    boolean isRepeated() {
      return element.repetition_type == FieldRepetitionType.REPEATED;
    }
  }

  /** A value's definition and repetition levels, and how deeply it is nested. */
  private record Levels(boolean optional, int defined, int repetition, int depth) {
    Levels asOptional() {
      return new Levels(true, defined + 1, repetition, depth);
    }

    Levels ofField() {
      return new Levels(false, defined, repetition, depth + 1);
    }

    Levels ofEntry() {
      return new Levels(false, defined + 1, repetition + 1, depth + 1);
    }
  }

  private final Map<String, String> metadata;
  private final List<Column> columns = new ArrayList<>();

  private Layouts(Map<String, String> metadata) {
    this.metadata = metadata;
  }

  /**
   * The layout of a file's records.
   *
   * @throws BadDataException if the schema is past a limit
   */
  static Layout of(List<SchemaElement> schema, Map<String, String> metadata) {
    Iterator<SchemaElement> elements = schema.iterator();
    Node root = tree(elements.next(), List.of(), elements);
    if (elements.hasNext()) {
      throw new IllegalArgumentException("its schema has fields that belong to no group");
    }
    Layout layout = new Layouts(metadata).record(root, new Levels(false, 0, 0, 0));
    boolean empty =
        root.children().size() == 1
            && layout.type().member(0).kind() == Kind.NULL
            && Hint.PLACEHOLDER.isOn(root.children().get(0).path(), metadata);
    return empty
        ? new Layout(
            root.element(), Type.record(List.of()), false, 0, 0, layout.members(), layout.columns())
        : layout;
  }

  private static Node tree(SchemaElement element, List<String> path, Iterator<SchemaElement> rest) {
    // A list takes two groups for one level of nesting.
    checkNesting((path.size() - 1) / 2);
    List<Node> children = new ArrayList<>();
    for (int i = 0; i < element.num_children; i++) {
      SchemaElement child = rest.next();
      children.add(tree(child, append(path, child.name), rest));
    }
    return new Node(element, path, children);
  }

  static List<String> append(List<String> path, String name) {
    List<String> longer = new ArrayList<>(path);
    longer.add(name);
    return longer;
  }

  private static void checkNesting(int depth) {
    if (depth > Limits.NESTING) {
      throw new BadDataException(
          "limit",
          "the schema is nested deeper than the limit of " + Limits.NESTING,
          "write the file again with flatter records");
    }
  }

  /** A repeated field is a list that is never null. */
  private Layout field(Node node, Levels levels) {
    if (node.isRepeated()) {
      Layout element = value(node, levels.ofEntry());
      return group(node, Type.list(element.type()), levels, element);
    }
    boolean optional = node.element().repetition_type == FieldRepetitionType.OPTIONAL;
    return value(node, optional ? levels.asOptional() : levels);
  }

  private Layout value(Node node, Levels levels) {
    checkNesting(levels.depth());
    if (node.children().isEmpty()) {
      return leaf(node, levels);
    }
    Node entry = node.children().get(0);
    LogicalType logical = Annotations.logicalType(node.element());
    boolean map =
        logical.isSetMAP() || node.element().converted_type == ConvertedType.MAP_KEY_VALUE;
    if (node.children().size() > 1 || !entry.isRepeated() || !(map || logical.isSetLIST())) {
      return record(node, levels);
    }
    if (map && entry.children().size() == 2) {
      Layout key = field(entry.children().get(0), levels.ofEntry());
      Layout value = field(entry.children().get(1), levels.ofEntry());
      return group(node, Type.map(key.type(), value.type()), levels, key, value);
    }
    Layout element =
        isElementItself(entry, node)
            ? value(entry, levels.ofEntry())
            : field(entry.children().get(0), levels.ofEntry());
    return group(node, Type.list(element.type()), levels, element);
  }

  /** Whether a list has the two levels of old writers, with no group around each element. */
  private static boolean isElementItself(Node entry, Node list) {
    return entry.children().size() != 1
        || entry.children().get(0).isRepeated()
        || entry.element().name.equals("array")
        || entry.element().name.equals(list.element().name + "_tuple");
  }

  private Layout record(Node node, Levels levels) {
    List<Field> fields = new ArrayList<>();
    Set<String> names = new HashSet<>();
    Layout[] members = new Layout[node.children().size()];
    for (int i = 0; i < members.length; i++) {
      Node child = node.children().get(i);
      members[i] = field(child, levels.ofField());
      String name = child.element().name;
      for (int n = 2; !names.add(name); n++) {
        name = child.element().name + "_" + n;
      }
      Field field = Field.of(name, members[i].type());
      fields.add(field.orderingAsTime(Hint.TIMES.isOn(child.path(), metadata)));
    }
    Type type =
        levels.depth() > 0 && Hint.UNION.isOn(node.path(), metadata)
            ? Type.union(fields.stream().map(field -> field.type().withNullable(false)).toList())
            : Type.record(fields);
    return group(node, type, levels, members);
  }

  private Layout leaf(Node node, Levels levels) {
    if (columns.size() == Limits.COLUMNS) {
      throw new BadDataException(
          "limit",
          "the schema has more than the limit of " + Limits.COLUMNS + " columns",
          "write the file again with fewer");
    }
    SchemaElement element = node.element();
    if (element.type == null) {
      throw new IllegalArgumentException(element.name + " has neither a type nor fields");
    }
    LeafType leaf = LeafType.of(element, Hint.DECIMAL.isOn(node.path(), metadata));
    // JSON has a null of its own, which a required column may hold.
    Type type = leaf.type().withNullable(levels.optional() || leaf.coding() == Coding.JSON);
    Column column =
        new Column(
            columns.size(),
            node.path(),
            element.type,
            LeafType.width(element),
            leaf.coding(),
            type,
            levels.repetition(),
            levels.defined());
    columns.add(column);
    Column[] only = {column};
    return new Layout(element, type, levels.optional(), levels.defined(), 0, new Layout[0], only);
  }

  private static Layout group(Node node, Type type, Levels levels, Layout... members) {
    Column[] beneath =
        Stream.of(members).flatMap(member -> Stream.of(member.columns())).toArray(Column[]::new);
    boolean repeats = type.kind() == Kind.LIST || type.kind() == Kind.MAP;
    return new Layout(
        node.element(),
        type.withNullable(levels.optional()),
        levels.optional(),
        levels.defined(),
        repeats ? levels.repetition() + 1 : 0,
        members,
        beneath);
  }
}

package dev.refract.format.avro.encoding;

import dev.refract.schemas.Type;
import java.util.List;
import org.apache.avro.Schema;

/**
 * The schemas that stand in for types that Avro lacks. Each carries a {@code refract.*} property,
 * which other readers ignore.
 */
final class StandIns {
  static final String LOGICAL_TYPE = "logicalType";

  /** On a field: its original name, which Avro forbids. */
  static final String NAME = "refract.name";

  /** On a field: what its text is ordered as. */
  static final String SORT_AS = "refract.sortAs";

  /** On a schema: the type that its values have in Refract. */
  static final String TYPE = "refract.type";

  /**
   * A record that only wraps a union's scalar branch, since a union may not hold two of one type.
   */
  static final String BRANCH = "Branch";

  /** An array of keys and values that stands for a map whose keys are not strings. */
  static final String MAP = "Map";

  private StandIns() {}

  static String nameOf(Schema.Field field) {
    String original = field.getProp(NAME);
    return original == null ? field.name() : original;
  }

  static Schema marked(Schema schema, String type) {
    schema.addProp(TYPE, type);
    return schema;
  }

  /** The schema inside a wrapped branch, whose bytes are the same. */
  static Schema unwrap(Schema schema) {
    return isRecord(schema, 1)
            && BRANCH.equals(schema.getProp(TYPE))
            && isScalar(schema.getFields().get(0).schema())
        ? schema.getFields().get(0).schema()
        : schema;
  }

  static boolean isScalar(Schema schema) {
    return switch (schema.getType()) {
      case RECORD, ARRAY, MAP, UNION, NULL -> false;
      default -> true;
    };
  }

  static boolean isMap(Schema schema) {
    return schema.getType() == Schema.Type.MAP
        || (schema.getType() == Schema.Type.ARRAY
            && MAP.equals(schema.getProp(TYPE))
            && isRecord(schema.getElementType(), 2));
  }

  static Schema keyOf(Schema map) {
    return map.getType() == Schema.Type.MAP
        ? Schema.create(Schema.Type.STRING)
        : map.getElementType().getFields().get(0).schema();
  }

  static Schema valueOf(Schema map) {
    return map.getType() == Schema.Type.MAP
        ? map.getValueType()
        : map.getElementType().getFields().get(1).schema();
  }

  private static boolean isRecord(Schema schema, int fields) {
    return schema.getType() == Schema.Type.RECORD && schema.getFields().size() == fields;
  }

  /** A union's branches. Any other schema is its own one branch. */
  static List<Schema> branches(Schema schema) {
    return schema.isUnion() ? schema.getTypes() : List.of(schema);
  }

  /** The branches other than null, which are those that a {@link Type} has. */
  static List<Schema> valueBranches(Schema schema) {
    return branches(schema).stream().filter(b -> b.getType() != Schema.Type.NULL).toList();
  }
}

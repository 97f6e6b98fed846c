package dev.refract.expr;

import dev.refract.schemas.Type;

/**
 * Types whose values can be compared with each other. The order matters: where families meet,
 * values convert to the later one.
 */
enum Family {
  /** The constant NULL, or an inferred field that holds nothing else. It fits anywhere. */
  NULL("null"),
  /** Json or a union, whose type may differ in each record. */
  DYNAMIC("Json"),
  TEXT("text"),
  NUMBER("a number"),
  BOOLEAN("true or false"),
  TIME("a date or a timestamp"),
  TIME_OF_DAY("a time of day"),
  BYTES("bytes"),
  NESTED("a record, a list or a map");

  final String description;

  Family(String description) {
    this.description = description;
  }

  static Family of(Type type) {
    return switch (type.kind()) {
      case NULL -> NULL;
      case JSON, UNION -> DYNAMIC;
      case STRING, CHARACTER, ENUM -> type.isPlaceholder() ? NULL : TEXT;
      case BYTE, SHORT, INTEGER, LONG, FLOAT, DOUBLE, DECIMAL -> NUMBER;
      case BOOLEAN -> BOOLEAN;
      case INSTANT, LOCAL_DATE_TIME, LOCAL_DATE -> TIME;
      case LOCAL_TIME -> TIME_OF_DAY;
      case BYTES, FIXED -> BYTES;
      case RECORD, LIST, MAP -> NESTED;
    };
  }
}

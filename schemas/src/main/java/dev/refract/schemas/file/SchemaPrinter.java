package dev.refract.schemas.file;

import dev.refract.schemas.Columns;
import dev.refract.schemas.Field;
import dev.refract.schemas.JsonPath;
import dev.refract.schemas.Type;
import dev.refract.schemas.json.JsonText;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes the schema.json that reads some records to the same values, a field to a line. */
public final class SchemaPrinter {
  private SchemaPrinter() {}

  /** Declares each of a record type's {@link Columns}, with a header and LF line ends. */
  public static String print(Type record) {
    List<Columns.Column> columns = Columns.of(record);
    Set<String> names = columns.stream().map(Columns.Column::name).collect(Collectors.toSet());
    return columns.stream()
        .map(column -> declare(column, column.name().isEmpty() ? unusedName(names) : column.name()))
        .collect(
            Collectors.joining(
                ",\n    ",
                "{\n  \"header\": true,\n  \"lineDelimiter\": \"\\n\",\n  \"fields\": [\n    ",
                "\n  ]\n}\n"));
  }

  private static String unusedName(Set<String> names) {
    String name = "unnamed";
    while (names.contains(name)) {
      name += "_";
    }
    return name;
  }

  private static String declare(Columns.Column column, String name) {
    return "{\"name\": "
        + JsonText.quote(name)
        + ", \"type\": \""
        + typeOf(column.field())
        + "\""
        + (column.path().equals(JsonPath.ofName(name))
            ? ""
            : ", \"path\": " + JsonText.quote(column.path().toString()))
        + (column.field().settings().containsKey(Field.SORT_AS)
            ? ", \"sortAs\": \"Timestamp\""
            : "")
        + "}";
  }

  /** No Date, whose default format would drop the time of day. */
  private static String typeOf(Field field) {
    Type type = field.type();
    return field
        .settings()
        .getOrDefault(
            Field.DECLARED_AS,
            switch (type.kind()) {
              case BOOLEAN, SHORT, INTEGER, LONG, FLOAT, DOUBLE, CHARACTER -> type.toString();
              case BYTE -> "Short";
              case DECIMAL -> "Decimal";
              case INSTANT -> "Timestamp";
              case BYTES, FIXED -> "Bytes";
              case JSON, RECORD, LIST, MAP -> "Json";
              case STRING, ENUM, UNION, NULL, LOCAL_DATE_TIME, LOCAL_DATE, LOCAL_TIME -> "String";
            });
  }
}

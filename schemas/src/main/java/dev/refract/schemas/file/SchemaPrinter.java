package dev.refract.schemas.file;

import dev.refract.schemas.Columns;
import dev.refract.schemas.Columns.Column;
import dev.refract.schemas.DatePattern;
import dev.refract.schemas.Field;
import dev.refract.schemas.JsonPath;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.Spelling;
import dev.refract.schemas.Type;
import dev.refract.schemas.TypeNames;
import dev.refract.schemas.json.JsonText;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Prints a schema as a schema.json, which reads the same records to the same values. */
public final class SchemaPrinter {
  private SchemaPrinter() {}

  /**
   * Declares each of a schema's {@link Columns}, a field to a line, with a header and LF line ends.
   */
  public static String toJson(RecordSchema schema) {
    return "{\n  \"header\": true,\n  \"lineDelimiter\": \"\\n\",\n  \"fields\": [\n    "
        + String.join(",\n    ", declare(Columns.of(schema.type()), schema))
        + "\n  ]\n}\n";
  }

  /**
   * The schema, on one line, that reads and writes the same text as this one writes. It has no
   * defaults or constraints.
   *
   * @param flat whether to declare the {@link Columns}, or else the top-level fields
   */
  public static String ofOutput(RecordSchema schema, boolean flat) {
    List<Column> columns = flat ? Columns.of(schema.type()) : topLevelColumns(schema);
    StringJoiner keys = new StringJoiner(", ", "{", "}");
    for (String key :
        List.of(
            RecordSchema.SEPARATOR,
            RecordSchema.QUOTE,
            RecordSchema.LINE_DELIMITER,
            RecordSchema.HEADER)) {
      add(key, schema.setting(key), keys);
    }
    SchemaFile.LAYOUT_KEYS.forEach(key -> add(key, schema.settings().get(key), keys));
    columns.stream()
        .map(column -> column.field().type().spelling().zone())
        .filter(zone -> !zone.equals(ZoneOffset.UTC))
        .findFirst()
        .ifPresent(zone -> add("timeZone", zone.getId(), keys));
    return keys.add("\"fields\": " + declare(columns, schema)).toString();
  }

  private static List<Column> topLevelColumns(RecordSchema schema) {
    return schema.fields().stream()
        .map(field -> new Column(field.name(), field, JsonPath.ofName(field.name()), new int[0]))
        .toList();
  }

  private static List<String> declare(List<Column> columns, RecordSchema schema) {
    boolean inferred = schema.origin() == RecordSchema.Origin.INFERRED;
    Set<String> names = columns.stream().map(Column::name).collect(Collectors.toSet());
    return columns.stream()
        .map(
            column ->
                declare(
                    column, column.name().isEmpty() ? unusedName(names) : column.name(), inferred))
        .toList();
  }

  private static String unusedName(Set<String> names) {
    String name = "unnamed";
    while (names.contains(name)) {
      name += "_";
    }
    return name;
  }

  private static String declare(Column column, String name, boolean inferred) {
    Field field = column.field();
    StringJoiner keys = new StringJoiner(", ", "{", "}");
    add("name", name, keys);
    add("type", typeOf(field, inferred), keys);
    if (!field.type().symbols().isEmpty()) {
      keys.add("\"symbols\": " + field.type().symbols().stream().map(JsonText::quote).toList());
    }
    if (!column.path().equals(JsonPath.ofName(name))) {
      add("path", column.path().toString(), keys);
    }
    Spelling spelling = field.type().spelling();
    if (spelling.format() != null
        && !(spelling.format() instanceof DatePattern pattern && pattern.isImplied())) {
      add("format", spelling.format().toString(), keys);
    }
    SpellingKeys.EPOCHS.forEach(
        (unitName, unit) -> add("epoch", unit == spelling.epoch() ? unitName : null, keys));
    add("trueValue", spelling.trueValue(), keys);
    add("falseValue", spelling.falseValue(), keys);
    FieldDeclaration.SETTINGS.forEach(key -> add(key, field.settings().get(key), keys));
    return keys.toString();
  }

  private static void add(String key, @Nullable String text, StringJoiner keys) {
    if (text != null) {
      keys.add(JsonText.quote(key) + ": " + JsonText.quote(text));
    }
  }

  private static String typeOf(Field field, boolean inferred) {
    Type type = field.type();
    // The next file's decimals may be longer than those that inference saw.
    String name =
        switch (type.kind()) {
          case DECIMAL -> inferred ? "Decimal" : TypeNames.of(type);
          case NULL -> inferred ? "String" : TypeNames.of(type);
          case UNION -> "String";
          default -> TypeNames.of(type);
        };
    return field.settings().getOrDefault(Field.DECLARED_AS, name);
  }
}

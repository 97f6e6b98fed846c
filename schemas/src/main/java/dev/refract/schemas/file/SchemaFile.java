package dev.refract.schemas.file;

import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.Field;
import dev.refract.schemas.JsonPath;
import dev.refract.schemas.Limits;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.SchemaParser;
import dev.refract.schemas.Type;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Reads schema.json: Apache Apex Malhar's delimited schema, with Refract's additions. */
public final class SchemaFile implements SchemaParser {
  /** The keys that only the fixed-width format looks at. */
  static final List<String> LAYOUT_KEYS = List.of("padding", "alignment", "lengthUnit");

  @Override
  public RecordSchema parse(String json) {
    return parse(
        json,
        "the schema",
        warning -> System.getLogger("dev.refract").log(System.Logger.Level.WARNING, warning));
  }

  /**
   * Reads a schema's text, or that of an Avro .avsc file in its place.
   *
   * @param name what to call it in messages
   * @param warnings takes a sentence for each unknown key
   * @throws ConfigurationException listing all of its mistakes
   */
  public static RecordSchema parse(String text, String name, Consumer<String> warnings) {
    if (name.toLowerCase(Locale.ROOT).endsWith(".avsc")) {
      return AvscSyntax.load().parse(text, name);
    }
    List<String> mistakes = new ArrayList<>();
    SchemaObject root =
        SchemaObject.parse(text, name, mistakes, warning -> warnings.accept(name + ": " + warning));
    if (root.holds("type", "record")) {
      return AvscSyntax.load().parse(text, name);
    }
    RecordSchema schema = read(root);
    if (!mistakes.isEmpty()) {
      throw new ConfigurationException(
          name
              + (mistakes.size() == 1 ? ": " : " has " + mistakes.size() + " mistakes:\n  ")
              + String.join("\n  ", mistakes));
    }
    return schema;
  }

  private static RecordSchema read(SchemaObject root) {
    Map<String, String> settings = delimiters(root);
    ZoneId zone = zone(root);
    settings.putAll(root.texts(LAYOUT_KEYS));
    List<Field> fields = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (SchemaObject declaration : root.objects("fields")) {
      Field field = new FieldDeclaration(declaration, zone).read();
      if (!field.name().isEmpty() && !names.add(field.name())) {
        declaration.mistake("an earlier field has the same name");
      }
      fields.add(field);
    }
    if (fields.isEmpty()) {
      root.mistake(
          "\"fields\" must list at least one field, as in \"fields\": [{\"name\": \"id\", \"type\": \"Long\"}]");
    } else if (fields.size() > Limits.COLUMNS) {
      root.mistake("there are more fields than the limit of " + Limits.COLUMNS + " columns");
    }
    checkOneList(fields, root);
    root.warnOfUnknownKeys();
    return new RecordSchema(
        Type.record(fields), RecordSchema.Origin.DECLARED, null, Map.copyOf(settings));
  }

  /** Two lists would multiply their elements, which is rarely what was meant. */
  private static void checkOneList(List<Field> fields, SchemaObject root) {
    List<JsonPath> lists =
        fields.stream()
            .map(Field::source)
            .filter(path -> path.each() >= 0)
            .map(path -> new JsonPath(path.steps().subList(0, path.each())))
            .distinct()
            .toList();
    if (lists.size() > 1) {
      root.mistake("every \"path\" with [*] must go through the same list, but there are " + lists);
    }
  }

  /** The keys for text output, with Apex's defaults for those that are left out. */
  private static Map<String, String> delimiters(SchemaObject root) {
    String separator = root.text(RecordSchema.SEPARATOR).orElse(",");
    String quote = root.text(RecordSchema.QUOTE).orElse("\"");
    String lineDelimiter = root.text(RecordSchema.LINE_DELIMITER).orElse("\r\n");
    if (separator.codePointCount(0, separator.length()) != 1 || "\r\n".contains(separator)) {
      root.mistake(
          "the separator is \"" + separator + "\", expected one character that is no line break");
    }
    if (quote.length() != 1 || quote.charAt(0) > '~' || "\r\n".contains(quote)) {
      root.mistake(
          "the quoteChar is \"" + quote + "\", expected one ASCII character that is no line break");
    } else if (quote.equals(separator)) {
      root.mistake("the separator and the quoteChar are the same");
    }
    if (lineDelimiter.isEmpty()) {
      root.mistake("the lineDelimiter is empty");
    }
    Map<String, String> settings = new HashMap<>();
    settings.put(RecordSchema.SEPARATOR, separator);
    settings.put(RecordSchema.QUOTE, quote);
    settings.put(RecordSchema.LINE_DELIMITER, lineDelimiter);
    settings.put(RecordSchema.HEADER, String.valueOf(root.flag(RecordSchema.HEADER)));
    return settings;
  }

  private static ZoneId zone(SchemaObject root) {
    String name = root.text("timeZone").orElse("Z");
    try {
      return ZoneId.of(name).normalized();
    } catch (DateTimeException e) {
      root.mistake(
          "\"timeZone\" is " + name + ", expected a zone such as UTC, Europe/Paris or +05:30");
      return ZoneOffset.UTC;
    }
  }
}

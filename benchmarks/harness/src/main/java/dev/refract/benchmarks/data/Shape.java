package dev.refract.benchmarks.data;

import static dev.refract.benchmarks.data.Field.REQUIRED;
import static dev.refract.benchmarks.job.Type.DECIMAL;
import static dev.refract.benchmarks.job.Type.LONG;
import static dev.refract.benchmarks.job.Type.STRING;
import static dev.refract.benchmarks.job.Type.TIMESTAMP;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the records look like. Most shapes change one thing about the standard events. */
public enum Shape {
  EVENTS,
  HOT_KEY,
  DISTINCT_KEYS,
  LONG_KEYS,
  PRESORTED,
  BAD_RECORDS,
  NARROW,
  WIDE,
  NESTED,
  LONG_STRINGS,
  NON_ASCII,
  ESCAPES,
  DATES_AND_DECIMALS,
  /** The standard events, with a width for each field in their schema. */
  PADDED,
  ORDER_LINES,
  PAIRS,
  REQUESTS,
  MESSAGES;

  /** What stands in place of a number in a bad record. */
  static final String BAD = "n/a";

  private static final String PREFIX = "tenants/example/regions/north/warehouses/main/".repeat(2);

  List<Field> fields() {
    return switch (this) {
      case EVENTS, PADDED -> Events.FIELDS;
      case HOT_KEY -> withId((r, row) -> r.nextInt(10) == 0 ? r.nextLong(Events.GROUPS) : 200_000L);
      // Multiplying by an odd number permutes the 40-bit integers.
      case DISTINCT_KEYS -> withId((r, row) -> (row * 0x9E3779B97FL) & ((1L << 40) - 1));
      case PRESORTED ->
          eventsWith(
              new Field("Id", LONG, REQUIRED, (r, row) -> row / 10),
              new Field("TimeStamp", LONG, REQUIRED, (r, row) -> Events.START + row));
      case BAD_RECORDS -> withId((r, row) -> r.nextInt(10) == 0 ? BAD : r.nextLong(Events.GROUPS));
      case LONG_KEYS ->
          eventsWith(
              new Field("Id", STRING, REQUIRED, (r, row) -> PREFIX + r.nextInt(Events.GROUPS)));
      case NARROW -> List.of(Events.ID, Events.TIME, Events.COUNTRY);
      case WIDE -> IntStream.range(0, 300).mapToObj(Shape::numbered).toList();
      case NESTED -> IntStream.range(0, Events.FIELDS.size()).mapToObj(Shape::nested).toList();
      case LONG_STRINGS -> withTitle(new Vocabulary(Vocabulary.PLAIN, 200, 1000, " "));
      case NON_ASCII -> withTitle(new Vocabulary(Vocabulary.FOREIGN, 15, 40, " "));
      case ESCAPES -> withTitle(new Vocabulary(Vocabulary.ESCAPED, 15, 35, " "));
      case DATES_AND_DECIMALS ->
          List.of(
              Events.ID,
              Events.TIME,
              instant("ordered"),
              instant("paid"),
              instant("shipped").nullOnceIn(10),
              money("net"),
              money("tax"),
              money("total"));
      case ORDER_LINES -> Orders.FIELDS;
      case PAIRS -> List.of(Events.ID.at("key"), eventAsJson("value"));
      case REQUESTS -> AccessLog.FIELDS;
      case MESSAGES -> Syslog.FIELDS;
    };
  }

  /** The standard fields, less those that have a namesake among the replacements. */
  private static List<Field> eventsWith(Field... replacements) {
    Map<String, Field> fields = new LinkedHashMap<>();
    Stream.concat(Events.FIELDS.stream(), Stream.of(replacements))
        .forEach(field -> fields.put(field.column().name(), field));
    return List.copyOf(fields.values());
  }

  private static List<Field> withId(Field.Source ids) {
    return eventsWith(new Field("Id", LONG, REQUIRED, ids));
  }

  private static List<Field> withTitle(Vocabulary titles) {
    return eventsWith(new Field("title", STRING, (r, row) -> titles.next(r)));
  }

  private static Field numbered(int index) {
    Field field = Events.FIELDS.get(index % Events.FIELDS.size());
    return index < Events.FIELDS.size() ? field : field.at(field.column().name() + index);
  }

  /** Each field lies one object deeper than the one before it. */
  private static Field nested(int index) {
    Field field = Events.FIELDS.get(index);
    return field.at("detail.".repeat(index) + field.column().name());
  }

  private static Field instant(String name) {
    return new Field(
        name, TIMESTAMP, (r, row) -> Instant.ofEpochMilli(Events.START + r.nextLong(Events.YEAR)));
  }

  private static Field money(String name) {
    return new Field(name, DECIMAL, (r, row) -> BigDecimal.valueOf(r.nextLong(100_000_000), 2));
  }

  private static Field eventAsJson(String name) {
    JsonText json = new JsonText(Events.FIELDS.stream().map(Field::column).toList());
    return new Field(name, STRING, (r, row) -> json.text(Records.next(Events.FIELDS, r, row)));
  }
}

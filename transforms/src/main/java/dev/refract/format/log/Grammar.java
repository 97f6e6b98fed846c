package dev.refract.format.log;

import dev.refract.format.FormatOptions;
import dev.refract.format.NullMarkers;
import dev.refract.format.TextOptions;
import dev.refract.schemas.DemandLevel;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.RecordSettable;
import dev.refract.schemas.Value;
import dev.refract.schemas.check.BoundedPattern;
import dev.refract.schemas.text.TextReader;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the records of a log look like, and what their groups mean. For one thread. */
class Grammar {
  /** Reads the text of a group into the field that it was made for. */
  interface Decoder {
    void read(byte[] text, int from, int to);
  }

  /** The groups that share a name. The first that takes part in a match gives the value. */
  record Column(String name, int[] groups) {}

  private final BoundedPattern pattern;
  private final @Nullable BoundedPattern recordStart;
  private final NullMarkers nulls;
  private final boolean decimalComma;

  /** With no record start, here or in the options, each line is a record. */
  Grammar(String regex, @Nullable String defaultRecordStart, FormatOptions options) {
    String start = options.get(LogOptions.RECORD_START).orElse(defaultRecordStart);
    pattern = new BoundedPattern(regex, Pattern.DOTALL);
    recordStart = start == null ? null : new BoundedPattern(start, Pattern.DOTALL);
    nulls = new NullMarkers(options);
    decimalComma = options.get(TextOptions.DECIMAL_COMMA).orElse(false);
  }

  /** Whether a group's text is one that {@code --null} names. */
  final boolean isNull(byte[] text, int from, int to) {
    return nulls.matches(text, from, to);
  }

  final boolean hasDecimalComma() {
    return decimalComma;
  }

  final BoundedPattern pattern() {
    return pattern;
  }

  final @Nullable BoundedPattern recordStart() {
    return recordStart;
  }

  final List<Column> columns() {
    return pattern.groups().entrySet().stream()
        .map(
            named ->
                new Column(
                    named.getKey(),
                    named.getValue().stream().mapToInt(Integer::intValue).toArray()))
        .toList();
  }

  /** The column's group that took part in the last match, or 0. */
  final int matchedGroup(Column column) {
    for (int group : column.groups()) {
      if (pattern.start(group) >= 0) {
        return group;
      }
    }
    return 0;
  }

  /** The fields, where they need no inference. */
  Optional<RecordSchema> schema() {
    return Optional.empty();
  }

  /** Forgets what earlier records said about later ones. */
  void startSplit() {}

  Decoder decoder(String column, RecordSettable output, int field) {
    TextReader reader = new TextReader(decimalComma);
    Value target = output.field(field);
    if (output.schema().origin() == RecordSchema.Origin.INFERRED) {
      DemandLevel level = output.level(field, false);
      return (text, from, to) -> reader.readInferred(text, from, to, target, level);
    }
    return (text, from, to) -> reader.read(text, from, to, target);
  }

  /** What a record should have been. */
  String expected() {
    return "a match for --pattern";
  }

  /** What to try about a record that does not match. */
  String advice() {
    return "make the pattern cover the whole line, or join continuation lines to their record with --record-start";
  }
}

package dev.refract.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.format.BrokenInputException;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.Columns;
import dev.refract.schemas.DemandLevel;
import dev.refract.schemas.Field;
import dev.refract.schemas.JsonPath;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.RecordSettable;
import dev.refract.schemas.Value;
import dev.refract.schemas.check.RecordCompleter;
import dev.refract.schemas.text.TextReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Matches one file's columns with a schema's fields, by name, path or position. */
final class Binder {
  private static final int NONE = -1;

  private final FileHead head;
  private final Header header;
  private final CsvInput settings;
  private final RecordSettable output;
  private final boolean declared;
  private final List<Columns.Column> columns;
  private final Map<JsonPath, Integer> positions = new HashMap<>();
  private final TextReader text;

  /** The header's cells, by {@link Header#key}. */
  private final Map<String, List<Integer>> byKey = new HashMap<>();

  /** The names and paths of the schema's columns, in their own letter case. */
  private final Set<String> exactNames = new HashSet<>();

  /** The header's cells that a field reads. */
  private final BitSet used = new BitSet();

  private Binder(FileHead head, RecordSettable output) {
    this.head = head;
    this.header = head.header();
    this.settings = head.settings();
    this.output = output;
    text = new TextReader(settings.decimalComma());
    declared = settings.declared() != null;
    columns = Columns.of(output.schema().type());
    for (Columns.Column column : columns) {
      positions.put(column.path(), positions.size());
      exactNames.add(column.name());
      exactNames.add(dotted(column.field().source().steps()));
    }
    for (int i = 0; i < header.width(); i++) {
      byKey.computeIfAbsent(Header.key(header.names().get(i)), key -> new ArrayList<>()).add(i);
    }
  }

  static CsvDataParser.Reader bind(FileHead head, RecordSettable output) {
    return new Binder(head, output).reader();
  }

  /** The {@link Header#key} of each header name that a schema's fields could be read from. */
  static Set<String> keysOf(RecordSchema schema) {
    Set<String> keys = new HashSet<>();
    Columns.of(schema.type()).forEach(column -> keys.add(Header.key(column.name())));
    for (Field field : schema.fields()) {
      List<JsonPath.Step> steps = field.source().steps();
      for (int length = 1; length <= steps.size(); length++) {
        keys.add(Header.key(dotted(steps.subList(0, length))));
      }
    }
    keys.remove("");
    return keys;
  }

  private CsvDataParser.Reader reader() {
    List<Field> fields = output.schema().fields();
    boolean followPaths = !isOwnOutput(fields);
    @Nullable FieldSource[] sources = new FieldSource[fields.size()];
    for (int i = 0; i < sources.length; i++) {
      Field field = fields.get(i);
      DemandLevel level = declared ? null : output.level(i, false);
      FieldSource source =
          field.path() != null && followPaths ? byPath(field, field.path().steps()) : null;
      if (source == null && level != DemandLevel.NOTHING) {
        source = byName(field, JsonPath.ofName(field.name()), level);
      }
      sources[i] = source;
    }
    if (declared && settings.hasHeader()) {
      checkHeader();
    }
    int[] extra =
        declared && settings.options().rejectsExtraFields()
            ? IntStream.range(0, header.width()).filter(i -> !used.get(i)).toArray()
            : new int[0];
    Value root = output.root();
    return row -> {
      for (int cell : extra) {
        if (!row.isNull(cell) || !header.written().get(cell).isEmpty()) {
          throw RecordCompleter.extraField(header.names().get(cell));
        }
      }
      FieldSource.fillAll(sources, row, root);
    };
  }

  /** Whether the columns are the schema's own, whose paths were followed when they were written. */
  private boolean isOwnOutput(List<Field> fields) {
    if (!settings.hasHeader()) {
      return header.width() == columns.size()
          && !fields.stream().map(field -> field.source().steps()).allMatch(Binder::isPosition);
    }
    return header.names().equals(columns.stream().map(Columns.Column::name).toList())
        && !fields.stream()
            .map(field -> field.source().steps())
            .allMatch(
                steps ->
                    isPosition(steps)
                        || (steps.size() == 1 && byKey.containsKey(Header.key(dotted(steps)))));
  }

  private static boolean isPosition(List<JsonPath.Step> steps) {
    return steps.size() == 1 && steps.get(0).key() == null;
  }

  /**
   * Takes the column named by the longest prefix of a path, and follows the rest in that cell's
   * JSON.
   */
  private @Nullable FieldSource byPath(Field field, List<JsonPath.Step> steps) {
    for (int length = steps.size(); length > 0; length--) {
      List<JsonPath.Step> start = steps.subList(0, length);
      int cell = isPosition(start) ? at(start.get(0).index()) : named(dotted(start));
      if (cell != NONE) {
        return length == steps.size()
            ? new FieldSource.Cell(cell, text, null)
            : FieldSource.JsonInCell.of(cell, text, field, steps.subList(length, steps.size()));
      }
    }
    return null;
  }

  private @Nullable FieldSource byName(Field field, JsonPath path, @Nullable DemandLevel inferred) {
    Integer position = positions.get(path);
    int cell;
    if (position == null) {
      cell = named(dotted(path.steps()));
    } else {
      cell = declared && !settings.hasHeader() ? at(position) : named(columns.get(position).name());
    }
    if (cell != NONE) {
      return new FieldSource.Cell(cell, text, inferred);
    }
    if (position != null || !declared) {
      return null;
    }
    List<Field> members = field.type().members();
    @Nullable FieldSource[] sources = new FieldSource[members.size()];
    for (int i = 0; i < sources.length; i++) {
      List<JsonPath.Step> steps = new ArrayList<>(path.steps());
      steps.add(new JsonPath.Step(members.get(i).name(), 0));
      sources[i] = byName(members.get(i), new JsonPath(steps), null);
    }
    return Arrays.stream(sources).allMatch(Objects::isNull)
        ? null
        : new FieldSource.Nested(sources, members);
  }

  private static String dotted(List<JsonPath.Step> steps) {
    return steps.stream()
        .map(step -> step.key() != null ? step.key() : "[" + step.index() + "]")
        .collect(Collectors.joining("."));
  }

  private int at(int index) {
    int cell = index < 0 ? header.width() + index : index;
    if (cell < 0 || cell >= header.width()) {
      return NONE;
    }
    used.set(cell);
    return cell;
  }

  /** The column of a name, exactly or else in another letter case that no field has. */
  private int named(String name) {
    List<Integer> alike = byKey.getOrDefault(Header.key(name), List.of());
    List<Integer> found = alike.stream().filter(i -> header.names().get(i).equals(name)).toList();
    if (found.isEmpty()) {
      found = alike.stream().filter(i -> !exactNames.contains(header.names().get(i))).toList();
    }
    if (found.size() > 1) {
      throw ambiguous(found.get(0), found.get(1));
    }
    return found.isEmpty() ? NONE : at(found.get(0));
  }

  private void checkHeader() {
    String shown = String.join(head.syntax().separator(), header.written());
    byte[] bytes = shown.getBytes(UTF_8);
    if (used.isEmpty()) {
      throw head.broken(
          "the header "
              + BadDataException.excerpt(bytes, 0, bytes.length)
              + " holds none of the schema's names, such as "
              + BadDataException.printable(columns.get(0).name()),
          "--no-input-header if the file has no header, --skip-lines if a title is above it, or --input-separator");
    }
    if (settings.assumesHeader() && couldBeFirstRecord()) {
      throw head.broken(
          BadDataException.excerpt(bytes, 0, bytes.length)
              + " could be a header or a record, since the schema writes no header",
          "--no-input-header if it is a record, or --input-header if it is the header");
    }
    Map<String, Integer> first = new HashMap<>();
    for (int i = 0; i < header.width(); i++) {
      Integer earlier = first.putIfAbsent(header.written().get(i), i);
      if (earlier != null && isNamedBySchema(earlier) && !used.get(i)) {
        throw ambiguous(earlier, i);
      }
    }
  }

  private boolean isNamedBySchema(int cell) {
    String written = header.written().get(cell);
    return used.get(cell)
        && !written.isEmpty()
        && output.schema().fields().stream()
            .anyMatch(
                field -> Header.key(dotted(field.source().steps())).equals(Header.key(written)));
  }

  /** Whether the header may be a record of the schema's own output that happens to hold a name. */
  private boolean couldBeFirstRecord() {
    if (output.schema().hasHeader() || header.width() != columns.size()) {
      return false;
    }
    boolean holdsData =
        IntStream.range(0, header.width())
            .anyMatch(i -> !used.get(i) && Header.looksLikeData(header.written().get(i)));
    // Words could be names or values, so there only their number and the line end can tell.
    boolean mostlyNames = used.cardinality() * 2 > header.width();
    if (!holdsData && (mostlyNames || !head.hasSchemasLineEnd())) {
      return false;
    }
    try {
      for (int i = 0; i < header.width(); i++) {
        byte[] cell = header.written().get(i).getBytes(UTF_8);
        text.read(cell, 0, cell.length, new Value(columns.get(i).field().type()));
      }
      return true;
    } catch (BadDataException e) {
      return false;
    }
  }

  private BrokenInputException ambiguous(int one, int other) {
    return head.broken(
        "columns "
            + (one + 1)
            + " and "
            + (other + 1)
            + " are both called "
            + BadDataException.printable(header.written().get(one)),
        "rename one, pick one by position with a \"path\" such as $["
            + one
            + "], or declare both, the second as "
            + BadDataException.printable(header.names().get(other)));
  }
}

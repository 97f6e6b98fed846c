package dev.refract.format.log;

import dev.refract.format.NullMarkers;
import dev.refract.format.log.Grammar.Column;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.Field;
import dev.refract.schemas.JsonPath;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.RecordSettable;
import dev.refract.schemas.Value;
import dev.refract.schemas.check.BoundedPattern;
import dev.refract.schemas.check.RecordCompleter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Fills a record's fields from the groups of the same names. */
final class GroupReader implements LogParser.Reader {
  private record Binding(Column column, Value target, Grammar.Decoder decoder) {}

  private final Grammar grammar;
  private final Binding[] bindings;

  /** The columns that no field reads, if a value in one makes the record bad. */
  private final Column[] refused;

  GroupReader(Grammar grammar, RecordSettable output, boolean rejectsExtraFields) {
    this.grammar = grammar;
    List<Binding> bound = new ArrayList<>();
    Set<String> used = new HashSet<>();
    bind(grammar, output.schema())
        .forEach(
            (field, column) -> {
              Grammar.Decoder decoder = grammar.decoder(column.name(), output, field);
              bound.add(new Binding(column, output.field(field), decoder));
              used.add(column.name());
            });
    bindings = bound.toArray(Binding[]::new);
    refused =
        grammar.columns().stream()
            .filter(column -> rejectsExtraFields && !used.contains(column.name()))
            .toArray(Column[]::new);
  }

  /** The column of each field that has one: by its exact name, else by that in any letter case. */
  static Map<Integer, Column> bind(Grammar grammar, RecordSchema schema) {
    List<Column> columns = grammar.columns();
    List<String> names = columns.stream().map(Column::name).toList();
    Map<Integer, Column> bound = new TreeMap<>();
    for (int field = 0; field < schema.fields().size(); field++) {
      String name = groupName(schema.fields().get(field));
      if (!names.contains(name) && schema.origin() == RecordSchema.Origin.DECLARED) {
        name = names.stream().filter(name::equalsIgnoreCase).findFirst().orElse(name);
      }
      if (names.contains(name)) {
        bound.put(field, columns.get(names.indexOf(name)));
      }
    }
    if (bound.isEmpty()) {
      throw new ConfigurationException(
          "the schema names none of the log's fields, which are " + String.join(", ", names));
    }
    return bound;
  }

  private static String groupName(Field field) {
    List<JsonPath.Step> steps = field.source().steps();
    String name = steps.size() == 1 ? steps.get(0).key() : null;
    if (name == null) {
      throw new ConfigurationException(
          "field "
              + field.name()
              + " has the path "
              + field.source()
              + ", but a log's fields are flat; name one, as in $.host");
    }
    return name;
  }

  @Override
  public void read(byte[] record) {
    BoundedPattern match = grammar.pattern();
    for (Binding binding : bindings) {
      int group = grammar.matchedGroup(binding.column());
      if (group > 0) {
        readGroup(binding, record, match.start(group), match.end(group));
      } else if (binding.target().type().isNullable()) {
        binding.target().setNull();
      }
    }
    for (Column extra : refused) {
      if (grammar.matchedGroup(extra) > 0) {
        throw RecordCompleter.extraField(extra.name());
      }
    }
  }

  private void readGroup(Binding binding, byte[] text, int from, int to) {
    try {
      if (grammar.isNull(text, from, to)) {
        binding.target().setNull();
      } else {
        binding.decoder().read(text, from, to);
      }
    } catch (BadDataException e) {
      binding.target().setProblem(NullMarkers.advise(e, text, from, to));
    }
  }
}

package dev.refract.format.csv;

import dev.refract.format.NullMarkers;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.DemandLevel;
import dev.refract.schemas.Field;
import dev.refract.schemas.JsonPath;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Type;
import dev.refract.schemas.Value;
import dev.refract.schemas.bind.Projection;
import dev.refract.schemas.check.RecordCompleter;
import dev.refract.schemas.text.TextReader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where in a row a field's value lies. */
interface FieldSource {
  /** Fills an absent value, or throws a {@link BadDataException}. */
  void fill(Row row, Value target);

  /** Whether all of its cells are null. */
  boolean isNull(Row row);

  /** Fills a record's fields. A bad value becomes its field's problem. */
  static void fillAll(@Nullable FieldSource[] sources, Row row, Value record) {
    for (int i = 0; i < sources.length; i++) {
      FieldSource source = sources[i];
      if (source != null) {
        try {
          source.fill(row, record.child(i));
        } catch (BadDataException e) {
          record.child(i).setProblem(e);
        }
      }
    }
  }

  /**
   * One cell.
   *
   * @param inferred what is needed of it under an inferred schema; null under a declared one
   */
  record Cell(int cell, TextReader text, @Nullable DemandLevel inferred) implements FieldSource {
    @Override
    public void fill(Row row, Value target) {
      if (row.isNull(cell)) {
        // Left absent, a value that cannot be null gets its Avro default.
        if (target.type().isNullable()) {
          target.setNull();
        }
      } else {
        try {
          if (inferred == null) {
            text.read(row.bytes(cell), row.start(cell), row.end(cell), target);
          } else {
            text.readInferred(row.bytes(cell), row.start(cell), row.end(cell), target, inferred);
          }
        } catch (BadDataException e) {
          throw row.isQuoted(cell)
              ? e
              : NullMarkers.advise(e, row.bytes(cell), row.start(cell), row.end(cell));
        }
      }
    }

    @Override
    public boolean isNull(Row row) {
      return row.isNull(cell);
    }
  }

  /** A part of the JSON in one cell. */
  record JsonInCell(Cell whole, Value holder, Value found, Projection projection)
      implements FieldSource {
    static JsonInCell of(int cell, TextReader text, Field field, List<JsonPath.Step> rest) {
      Type holder = Type.record(List.of(Field.of("cell", Type.of(Kind.JSON))));
      List<JsonPath.Step> steps = new ArrayList<>(rest);
      steps.add(0, new JsonPath.Step("cell", 0));
      List<Field> wanted = List.of(field.withPath(new JsonPath(steps)));
      return new JsonInCell(
          new Cell(cell, text, null),
          new Value(holder),
          new Value(Type.record(wanted)),
          new Projection(holder, wanted));
    }

    @Override
    public void fill(Row row, Value target) {
      holder.start();
      found.start();
      whole.fill(row, holder.child(0));
      projection.apply(holder, found);
      BadDataException problem = found.child(0).problem();
      if (problem != null) {
        throw problem;
      }
      target.setFrom(found.child(0));
    }

    @Override
    public boolean isNull(Row row) {
      return whole.isNull(row);
    }
  }

  /**
   * A record spread over columns with dotted names. It is null where they all are, if it may be.
   */
  final class Nested implements FieldSource {
    private final @Nullable FieldSource[] members;
    private final RecordCompleter completer;

    Nested(@Nullable FieldSource[] members, List<Field> fields) {
      this.members = members;
      this.completer = new RecordCompleter(fields);
    }

    @Override
    public void fill(Row row, Value target) {
      if (target.type().isNullable() && isNull(row)) {
        target.setNull();
        return;
      }
      target.start();
      fillAll(members, row, target);
      completer.completeAll(target);
    }

    @Override
    public boolean isNull(Row row) {
      for (FieldSource member : members) {
        if (member != null && !member.isNull(row)) {
          return false;
        }
      }
      return true;
    }
  }
}

package dev.refract.steps.chain;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.DataRecord;
import dev.refract.schemas.Demand;
import dev.refract.schemas.DemandLevel;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.Value;
import dev.refract.schemas.check.RecordCompleter;
import dev.refract.steps.Operator;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a record that has a bad value. Under a declared schema it also fills in defaults and
 * checks constraints.
 */
public final class Checker implements Operator {
  private final RecordSchema schema;
  private final boolean nullsBadFields;
  private final @Nullable RecordCompleter completer;
  private final UnmatchedFields unmatched;
  private final int width;
  private long nulledFields;

  /** With {@code nullsBadFields}, a bad value becomes null where its field allows that. */
  public Checker(RecordSchema schema, boolean nullsBadFields) {
    this.schema = schema;
    this.nullsBadFields = nullsBadFields;
    width = schema.fields().size();
    completer =
        schema.origin() == RecordSchema.Origin.DECLARED
            ? new RecordCompleter(schema.fields())
            : null;
    unmatched = new UnmatchedFields(completer == null ? 0 : width);
  }

  @Override
  public RecordSchema schema() {
    return schema;
  }

  @Override
  public Demand demand(Demand output) {
    // Every declared field is checked, used or not, so no filter may skip a record. A filter is
    // also unsafe where a bad value can turn into null.
    return completer == null
        ? output.withFilter(nullsBadFields ? null : output.filter())
        : new Demand(
            output.level() == DemandLevel.NOTHING ? DemandLevel.TEXT : output.level(),
            output.encoding(),
            output.values());
  }

  @Override
  public void process(DataRecord record, Consumer<DataRecord> next) {
    boolean isNative = !record.nativeBytes().isNull();
    // Native bytes that a declared schema accepts were checked by being decoded in it.
    RecordCompleter rules = isNative ? null : completer;
    Value root = record.root();
    if (rules != null) {
      unmatched.observe(root);
    }
    int nulled = 0;
    for (int i = 0; i < width; i++) {
      Value value = root.child(i);
      BadDataException problem = rules != null ? rules.complete(i, value) : problemOf(value, i);
      if (problem != null) {
        if (!nullsBadFields || isNative || !RecordCompleter.isOptional(schema.fields().get(i))) {
          throw problem;
        }
        value.setNull();
        nulled++;
      }
    }
    next.accept(record);
    nulledFields += nulled;
  }

  private @Nullable BadDataException problemOf(Value value, int field) {
    BadDataException problem = value.problem();
    return problem == null ? null : problem.inField(schema.fields().get(field).name());
  }

  /** The declared fields that no record had, or null if no record was checked. */
  public @Nullable Set<String> unmatchedFields() {
    return unmatched.names(schema.fields());
  }

  public long nulledFields() {
    return nulledFields;
  }
}

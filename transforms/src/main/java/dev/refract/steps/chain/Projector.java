package dev.refract.steps.chain;

import dev.refract.schemas.DataRecord;
import dev.refract.schemas.Demand;
import dev.refract.schemas.DemandLevel;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.bind.Projection;
import dev.refract.schemas.check.RecordCompleter;
import dev.refract.steps.Operator;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Fills a declared schema from records that have a stored schema of their own, such as Avro. */
public final class Projector implements Operator {
  private final Projection projection;
  private final DataRecord output;
  private final @Nullable String extraField;

  public Projector(RecordSchema stored, RecordSchema declared, boolean rejectsExtraFields) {
    projection = new Projection(stored.type(), declared.fields());
    output = new DataRecord(declared, Demand.VALUES);
    extraField =
        IntStream.range(0, stored.fields().size())
            .filter(i -> rejectsExtraFields && !projection.fieldsUsed().contains(i))
            .mapToObj(i -> stored.fields().get(i).name())
            .findFirst()
            .orElse(null);
  }

  @Override
  public RecordSchema schema() {
    return output.schema();
  }

  @Override
  public Demand demand(Demand output) {
    return new Demand(DemandLevel.NOTHING, null, projection.fieldsUsed());
  }

  @Override
  public void process(DataRecord record, Consumer<DataRecord> next) {
    if (extraField != null) {
      throw RecordCompleter.extraField(extraField);
    }
    output.clear();
    projection.apply(record.root(), output.root());
    next.accept(output);
  }
}

package dev.refract.steps.chain;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.DataRecord;
import dev.refract.schemas.Demand;
import dev.refract.schemas.RecordSchema;
import dev.refract.steps.Operator;
import dev.refract.steps.RecordStep;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Steps that are bound one after another, for one thread. Every front end runs its records through
 * one.
 */
public final class StepChain {
  public static final long NO_LIMIT = Long.MAX_VALUE;

  private final List<Operator> operators = new ArrayList<>();
  private RecordSchema schema;
  private Consumer<DataRecord> first = record -> {};
  private long limit = NO_LIMIT;
  private long passed;
  private long dropped;
  private long filtered;
  private long added;

  public StepChain(RecordSchema input) {
    schema = input;
  }

  /** Appends an operator that was made for {@link #schema}, and returns it. */
  public <O extends Operator> O add(O operator) {
    operators.add(operator);
    schema = operator.schema();
    return operator;
  }

  public StepChain addAll(List<? extends RecordStep> steps) {
    steps.forEach(step -> add(step.bind(schema)));
    return this;
  }

  /** Lets only so many records out of the end. */
  public StepChain limitTo(long records) {
    limit = records;
    return this;
  }

  /** What the last step so far puts out. */
  public RecordSchema schema() {
    return schema;
  }

  /** Ends the chain at a consumer, and returns what the chain needs of its input. */
  public Demand connect(Demand demand, Consumer<DataRecord> last) {
    Demand needed = demand;
    first = limit == NO_LIMIT ? last : limiting(last);
    for (int i = operators.size() - 1; i >= 0; i--) {
      needed = operators.get(i).demand(needed);
      first = link(operators.get(i), first);
    }
    return needed;
  }

  private Consumer<DataRecord> link(Operator operator, Consumer<DataRecord> next) {
    // Every read has a checker. It passes each record on once or throws, so it needs no counting.
    return operator instanceof Checker checker
        ? record -> checker.process(record, next)
        : new CountingLink(operator, next);
  }

  private Consumer<DataRecord> limiting(Consumer<DataRecord> last) {
    return record -> {
      if (isFull()) {
        dropped++;
      } else {
        last.accept(record);
        passed++;
      }
    };
  }

  /** Runs one record through. If it turns out bad, nothing that came of it is counted. */
  public void process(DataRecord record) {
    long passedBefore = passed;
    long droppedBefore = dropped;
    long filteredBefore = filtered;
    long addedBefore = added;
    try {
      first.accept(record);
    } catch (BadDataException e) {
      passed = passedBefore;
      dropped = droppedBefore;
      filtered = filteredBefore;
      added = addedBefore;
      throw e;
    }
  }

  public void startGroup() {
    for (Operator operator : operators) {
      operator.startGroup();
    }
  }

  /** Whether the limit is reached. */
  public boolean isFull() {
    return passed == limit;
  }

  /** The records that came past the limit. */
  public long dropped() {
    return dropped;
  }

  /** The records for which a step put nothing out. */
  public long filtered() {
    return filtered;
  }

  /** The records that steps put out beyond one for each. */
  public long added() {
    return added;
  }

  /** Counts for its operator, so that no step can lose a record from the totals. */
  private final class CountingLink implements Consumer<DataRecord> {
    private final Operator operator;
    private final Consumer<DataRecord> counting;
    private long outputs;

    CountingLink(Operator operator, Consumer<DataRecord> next) {
      this.operator = operator;
      counting =
          record -> {
            outputs++;
            next.accept(record);
          };
    }

    @Override
    public void accept(DataRecord record) {
      outputs = 0;
      operator.process(record, counting);
      if (outputs == 0) {
        filtered++;
      } else {
        added += outputs - 1;
      }
    }
  }
}

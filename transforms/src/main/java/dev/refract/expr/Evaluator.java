package dev.refract.expr;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.Field;
import dev.refract.schemas.Type;
import dev.refract.schemas.Value;
import java.util.List;

/** An expression that is compiled for one type of record and one thread. */
public final class Evaluator {
  private final Source source;
  private final Term term;
  private final GroupFunction[] groupFunctions;

  Evaluator(Source source, Term term, List<GroupFunction> groupFunctions) {
    this.source = source;
    this.term = term;
    this.groupFunctions = groupFunctions.toArray(GroupFunction[]::new);
  }

  public Type type() {
    return term.type();
  }

  /** A field that holds the results. */
  public Field toField(String name) {
    return Field.of(name, type()).orderingAsTime(term.holdsTimes());
  }

  /**
   * Computes the expression's group functions for a record. In a sort, call it for every record,
   * before {@link #evaluate} and {@link Scope#commit}.
   */
  public void prepare(Value record) {
    try {
      for (GroupFunction function : groupFunctions) {
        function.prepare(record);
      }
    } catch (BadDataException e) {
      throw source.blame(e);
    }
  }

  /** Returns a cell that lasts until the next record, and that the caller must not change. */
  public Value evaluate(Value record) {
    try {
      return term.evaluate(record);
    } catch (BadDataException e) {
      throw source.blame(e);
    }
  }

  /** Whether a condition is true, and so neither false nor null. */
  public boolean test(Value record) {
    return Conditions.isTrue(evaluate(record));
  }
}

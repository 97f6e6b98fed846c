package dev.refract.expr;

import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Type;
import dev.refract.schemas.Value;

/**
 * A window function over a sorted group. Its state is one value. For each record it is first
 * prepared, which works out its result, and then committed. A bad record is never committed, so it
 * leaves no trace in the records after it.
 */
abstract class GroupFunction {
  private final Term operand;
  final Value state;
  Value input;
  Value result;
  boolean atStart = true;

  private GroupFunction(Term operand, Type type) {
    this.operand = operand;
    state = new Value(type.withNullable(true));
    input = state;
    result = state;
  }

  /** Returns the result for the record whose operand is {@link #input}, and changes no state. */
  abstract Value compute();

  /** Takes that record into the state. */
  abstract void update();

  final void startGroup() {
    atStart = true;
    state.setNull();
  }

  final void prepare(Value record) {
    input = operand.evaluate(record);
    result = compute();
  }

  final void commit() {
    update();
    atStart = false;
  }

  final Term registerIn(Arguments args) {
    args.groupFunctions().accept(this);
    return Term.of(state.type(), record -> result).withSettings(operand.settings());
  }

  static Term rowNumber(Arguments args) {
    return runningSum(Literals.read("1", Types.LONG), args);
  }

  static Term lag(Arguments args) {
    return new GroupFunction(args.get(0), args.get(0).type()) {
      @Override
      Value compute() {
        return state;
      }

      @Override
      void update() {
        keep(input);
      }
    }.registerIn(args);
  }

  static Term firstValue(Arguments args) {
    return new GroupFunction(args.get(0), args.get(0).type()) {
      @Override
      Value compute() {
        return atStart ? input : state;
      }

      @Override
      void update() {
        if (atStart) {
          keep(input);
        }
      }
    }.registerIn(args);
  }

  /** The sum so far. It skips nulls, and is null until the first value. */
  static Term runningSum(Arguments args) {
    return runningSum(args.number(0), args);
  }

  private static Term runningSum(Term number, Arguments args) {
    Type type = Types.wider(number.type(), number.type(), Types.MAX_PRECISION);
    Term.Binary add = Arithmetic.ADD.forResult(type);
    Value zero = Literals.number("0").value();
    Value sum = new Value(type);
    return new GroupFunction(number, type) {
      @Override
      Value compute() {
        if (input.isNull()) {
          return state;
        }
        add.apply(state.isNull() ? zero : state, input, sum);
        return sum;
      }

      @Override
      void update() {
        if (!input.isNull()) {
          keep(sum);
        }
      }
    }.registerIn(args);
  }

  /** Makes the state a copy of a value, whose bytes the next record may overwrite. */
  final void keep(Value value) {
    state.setFrom(value);
    copySlices(state);
  }

  private static void copySlices(Value value) {
    if (value.isNull()) {
      return;
    }
    if (value.kind() == Kind.UNION) {
      copySlices(value.branch());
    }
    for (int i = 0; value.kind().isNested() && i < value.size(); i++) {
      copySlices(value.child(i));
    }
    if (value.hasText() || value.kind().isSlice()) {
      ByteBuilder copy = value.storage().append(value);
      if (value.hasSource()) {
        value.setSource(copy.array(), 0, copy.length());
      } else if (value.hasText()) {
        value.setText(copy.array(), 0, copy.length());
      } else {
        value.setSlice(copy);
      }
    }
  }
}

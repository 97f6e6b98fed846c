package dev.refract.expr;

import dev.refract.schemas.Value;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Operators that give true, false or null. */
final class Conditions {
  // Shared by all threads, since nobody changes the cell that a term returns.
  private static final Value TRUE = constant(true);
  private static final Value FALSE = constant(false);
  private static final Value UNKNOWN = new Value(Types.BOOLEAN);

  private Conditions() {}

  private static Value constant(boolean flag) {
    Value value = new Value(Types.BOOLEAN);
    value.setBoolean(flag);
    return value;
  }

  private static Value of(boolean flag) {
    return flag ? TRUE : FALSE;
  }

  static boolean isTrue(Value condition) {
    return !condition.isNull() && condition.getBoolean();
  }

  /** Which results of a comparator make a comparison operator true. */
  static IntPredicate signsOf(String operator) {
    return switch (operator) {
      case "=" -> sign -> sign == 0;
      case "<>" -> sign -> sign != 0;
      case "<" -> sign -> sign < 0;
      case "<=" -> sign -> sign <= 0;
      case ">" -> sign -> sign > 0;
      case ">=" -> sign -> sign >= 0;
      default -> throw new IllegalArgumentException(operator);
    };
  }

  static Term compare(String operator, Arguments args) {
    Comparison comparison =
        operator.equals("=") || operator.equals("<>")
            ? Comparison.of(args.terms(), args.coercion())
            : Comparison.ordering(args.terms(), args.coercion());
    Comparator<Value> order = comparison.order();
    IntPredicate holds = signsOf(operator);
    return comparison
        .terms()
        .get(0)
        .combine(
            comparison.terms().get(1),
            Types.BOOLEAN,
            (a, b, result) -> result.setBoolean(holds.test(order.compare(a, b))));
  }

  /**
   * AND or OR. It stops at the first operand with the decisive value (false for AND, true for OR),
   * so one operand can guard the next.
   */
  static Term junction(boolean decisive, Arguments args) {
    Term[] operands =
        IntStream.range(0, args.size()).mapToObj(args::condition).toArray(Term[]::new);
    return Term.of(
        Types.BOOLEAN,
        record -> {
          Value result = of(!decisive);
          for (Term operand : operands) {
            Value value = operand.evaluate(record);
            if (value.isNull()) {
              result = UNKNOWN;
            } else if (value.getBoolean() == decisive) {
              return of(decisive);
            }
          }
          return result;
        });
  }

  static Term not(Arguments args) {
    return args.condition(0).map(Types.BOOLEAN, (a, result) -> result.setBoolean(!a.getBoolean()));
  }

  static Term isNull(Arguments args) {
    Term operand = args.get(0);
    return Term.of(Types.BOOLEAN, record -> of(operand.evaluate(record).isNull()));
  }

  static Term between(Arguments args) {
    Comparison comparison = Comparison.ordering(args.terms(), args.coercion());
    Comparator<Value> order = comparison.order();
    Term[] terms = comparison.terms().toArray(Term[]::new);
    return Term.of(
        Types.BOOLEAN,
        record -> {
          Value value = terms[0].evaluate(record);
          Value low = terms[1].evaluate(record);
          Value high = terms[2].evaluate(record);
          if (value.isNull()) {
            return UNKNOWN;
          }
          if ((!low.isNull() && order.compare(value, low) < 0)
              || (!high.isNull() && order.compare(value, high) > 0)) {
            return FALSE;
          }
          return low.isNull() || high.isNull() ? UNKNOWN : TRUE;
        });
  }

  /** Constants are found by binary search, so a long list costs little. */
  static Term in(Arguments args) {
    Comparison comparison = Comparison.of(args.terms(), args.coercion());
    Comparator<Value> order = comparison.order();
    Term subject = comparison.terms().get(0);
    List<Term> list = comparison.terms().subList(1, args.size());
    Value[] sorted =
        list.stream().filter(Term::isKnown).map(Term::value).sorted(order).toArray(Value[]::new);
    Term[] others = list.stream().filter(term -> !term.isKnown()).toArray(Term[]::new);
    return Term.of(
        Types.BOOLEAN,
        record -> {
          Value value = subject.evaluate(record);
          if (value.isNull()) {
            return UNKNOWN;
          }
          if (Arrays.binarySearch(sorted, value, order) >= 0) {
            return TRUE;
          }
          Value result = FALSE;
          for (Term term : others) {
            Value other = term.evaluate(record);
            if (other.isNull()) {
              result = UNKNOWN;
            } else if (order.compare(value, other) == 0) {
              return TRUE;
            }
          }
          return result;
        });
  }
}

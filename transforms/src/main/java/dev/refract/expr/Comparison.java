package dev.refract.expr;

import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Type;
import dev.refract.schemas.Value;
import dev.refract.schemas.check.ConstraintCheck;
import java.util.Comparator;
import java.util.List;

/** Terms made ready to be compared with each other, and the order of their values. */
record Comparison(List<Term> terms, Family family, Comparator<Value> order) {
  static Comparison of(List<Term> operands, Coercion coercion) {
    Family family = areTimesAsText(operands, coercion) ? Family.TIME : Coercion.familyOf(operands);
    if (family == Family.NESTED || (family == Family.DYNAMIC && !isAgainstNull(operands))) {
      throw new ConfigurationException(
          "cannot compare "
              + family.description
              + "; name a value inside it, or give it a type with CAST");
    }
    List<Term> terms = operands.stream().map(term -> coercion.expect(term, family)).toList();
    return switch (family) {
      case NUMBER -> new Comparison(terms, family, orderOfNumbers(terms));
      case TIME -> new Comparison(alikeTimes(terms, coercion), family, Comparison::compareTimes);
      case TIME_OF_DAY -> new Comparison(terms, family, Comparison::compareTimes);
      default -> new Comparison(terms, family, ConstraintCheck::compare);
    };
  }

  /** The same, for an operator that asks which value is greater. */
  static Comparison ordering(List<Term> operands, Coercion coercion) {
    Comparison comparison = of(operands, coercion);
    for (Term operand : operands) {
      String mixed = operand.mixedTypes();
      if (mixed != null && comparison.family == Family.TEXT) {
        throw new ConfigurationException(
            "cannot tell which is greater, since the field mixes "
                + mixed
                + "; give it a type and a \"format\" in a --schema, or CAST it to VARCHAR to compare it as text");
      }
    }
    return comparison;
  }

  private static boolean isAgainstNull(List<Term> operands) {
    return operands.stream().filter(term -> term.family() != Family.NULL).count() == 1;
  }

  /** As text, ISO times with different offsets or fractions would be in the wrong order. */
  static boolean areTimesAsText(List<Term> operands, Coercion coercion) {
    return operands.stream().anyMatch(Term::holdsTimes)
        && operands.stream()
            .allMatch(
                term ->
                    term.holdsTimes()
                        || term.family() == Family.NULL
                        || spellsTime(term, coercion.zone()));
  }

  private static boolean spellsTime(Term term, Zone zone) {
    return term.family() == Family.TEXT
        && term.isKnown()
        && Literals.time(term.value().getString(), zone).isPresent();
  }

  private static Comparator<Value> orderOfNumbers(List<Term> terms) {
    Type type = terms.stream().map(Term::type).reduce(Types.LONG, (a, b) -> Types.wider(a, b, 0));
    return switch (type.kind()) {
      case LONG -> (a, b) -> Long.compare(a.getLong(), b.getLong());
      case DECIMAL -> Decimals::compare;
      // Adding zero makes the two zeros equal. NaN equals itself and is the greatest, as in DuckDB.
      default ->
          (a, b) -> Double.compare(Arithmetic.toDouble(a) + 0.0, Arithmetic.toDouble(b) + 0.0);
    };
  }

  /** Days and local times compare as they are. Against an instant, they become instants. */
  private static List<Term> alikeTimes(List<Term> terms, Coercion coercion) {
    if (terms.stream().noneMatch(Comparison::isInstant)) {
      return terms;
    }
    Type instant = coercion.zone().instantType();
    return terms.stream()
        .map(term -> isInstant(term) ? term : coercion.cast(term, instant))
        .toList();
  }

  private static boolean isInstant(Term term) {
    return term.type().kind() == Kind.INSTANT;
  }

  private static int compareTimes(Value a, Value b) {
    return a.seconds() != b.seconds()
        ? Long.compare(a.seconds(), b.seconds())
        : Integer.compare(a.nanos(), b.nanos());
  }

  /** Whether two values are equal, and neither is null. */
  boolean areEqual(Value a, Value b) {
    return !a.isNull() && !b.isNull() && order.compare(a, b) == 0;
  }
}

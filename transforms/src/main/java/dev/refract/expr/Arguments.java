package dev.refract.expr;

import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.Value;
import java.util.List;
import java.util.function.Consumer;

/**
 * The operands of one call, which a function asks for by the type that it needs. Each method throws
 * {@link ConfigurationException} if the operand cannot have that type.
 *
 * @param groupFunctions takes a function that must see every record of its group
 */
record Arguments(List<Term> terms, Coercion coercion, Consumer<GroupFunction> groupFunctions) {
  int size() {
    return terms.size();
  }

  Term get(int index) {
    return terms.get(index);
  }

  Zone zone() {
    return coercion.zone();
  }

  boolean anyIs(Family family) {
    return terms.stream().anyMatch(term -> term.family() == family);
  }

  Term condition(int index) {
    return coercion.expect(get(index), Family.BOOLEAN);
  }

  Term text(int index) {
    return coercion.expect(get(index), Family.TEXT);
  }

  Term number(int index) {
    return coercion.expect(get(index), Family.NUMBER);
  }

  Term time(int index) {
    return coercion.expect(get(index), Family.TIME);
  }

  /** A number as a Long. One with a fraction makes its record bad. */
  Term whole(int index) {
    return coercion.cast(number(index), Types.LONG);
  }

  String constantText(int index) {
    return constant(text(index), index).getString();
  }

  int constantInt(int index, int least, int most) {
    long value = constant(whole(index), index).getLong();
    if (value < least || value > most) {
      throw new ConfigurationException(
          "argument " + (index + 1) + " must be from " + least + " to " + most);
    }
    return (int) value;
  }

  private static Value constant(Term term, int index) {
    if (!term.isKnown()) {
      throw new ConfigurationException("argument " + (index + 1) + " must be a constant");
    }
    return term.value();
  }
}

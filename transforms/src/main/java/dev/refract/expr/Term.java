package dev.refract.expr;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.Field;
import dev.refract.schemas.Type;
import dev.refract.schemas.Value;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A compiled part of an expression. For one thread.
 *
 * @param constant whether it has the same value for every record
 * @param settings the settings of the field that it comes from
 */
record Term(Type type, Code code, boolean constant, Map<String, String> settings) {
  interface Code {
    /** Returns a cell of the record or of the term, which the caller must not change. */
    Value evaluate(Value record);
  }

  interface Unary {
    void apply(Value operand, Value result);
  }

  interface Binary {
    void apply(Value left, Value right, Value result);
  }

  interface Variadic {
    void apply(Value[] operands, Value result);
  }

  static Term of(Type type, Code code) {
    return new Term(type, code, false, Map.of());
  }

  static Term constant(Value value) {
    return new Term(value.type(), record -> value, true, Map.of());
  }

  static Term nullOf(Type type) {
    return constant(new Value(type.withNullable(true)));
  }

  Value evaluate(Value record) {
    return code.evaluate(record);
  }

  /** The value of a constant. */
  Value value() {
    return code.evaluate(new Value(type));
  }

  /** Whether it is a constant other than null. */
  boolean isKnown() {
    return constant && !value().isNull();
  }

  /** Whether it is text that holds ISO times, which are compared as instants. */
  boolean holdsTimes() {
    return settings.containsKey(Field.SORT_AS);
  }

  /** For a field in which inference found values of several types, a description of them. */
  @Nullable String mixedTypes() {
    return settings.get(Field.MIXED);
  }

  Family family() {
    return Family.of(type);
  }

  Term withSettings(Map<String, String> settings) {
    return new Term(type, code, constant, settings);
  }

  /** Evaluates a term of constants once. If that fails, it is left to fail for each record. */
  Term fold() {
    try {
      return new Term(type, constant(value()).code, true, Map.of());
    } catch (BadDataException e) {
      return this;
    }
  }

  /** A function of this term, which is null where this is. */
  Term map(Type resultType, Unary function) {
    Value result = new Value(resultType);
    return of(
        resultType,
        record -> {
          Value operand = code.evaluate(record);
          if (operand.isNull()) {
            result.setNull();
          } else {
            function.apply(operand, result);
          }
          return result;
        });
  }

  /** A function of this term and another, which is null where either is. */
  Term combine(Term other, Type resultType, Binary function) {
    Value result = new Value(resultType);
    Code second = other.code;
    return of(
        resultType,
        record -> {
          Value left = code.evaluate(record);
          Value right = second.evaluate(record);
          if (left.isNull() || right.isNull()) {
            result.setNull();
          } else {
            function.apply(left, right, result);
          }
          return result;
        });
  }

  /** A function of several terms, which is null where any is. */
  static Term combine(Term[] terms, Type resultType, Variadic function) {
    Value result = new Value(resultType);
    Value[] operands = new Value[terms.length];
    return of(
        resultType,
        record -> {
          for (int i = 0; i < terms.length; i++) {
            operands[i] = terms[i].evaluate(record);
            if (operands[i].isNull()) {
              result.setNull();
              return result;
            }
          }
          function.apply(operands, result);
          return result;
        });
  }
}

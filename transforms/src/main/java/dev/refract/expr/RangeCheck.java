package dev.refract.expr;

import dev.refract.schemas.FieldBounds;
import dev.refract.schemas.Kind;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.Type;
import dev.refract.schemas.Value;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Judges a comparison of one field with constants by the field's least and greatest values. */
final class RangeCheck {
  private final Source source;
  private final RecordSchema schema;
  private final Scope scope;
  private final IntFunction<@Nullable FieldBounds> boundsOfFields;

  RangeCheck(Source source, RecordSchema schema, IntFunction<@Nullable FieldBounds> bounds) {
    this.source = source;
    this.schema = schema;
    scope = new Scope(schema, false);
    boundsOfFields = bounds;
  }

  /** Whether a test may come out as wanted for any record within the bounds. */
  boolean mayBe(boolean wanted, Node test) {
    String operator = test instanceof Node.Call call ? call.name() : "";
    List<Node> operands = test.operands();
    boolean compares = Functions.COMPARISONS.contains(operator);
    if (!compares && !List.of("IS NULL", "IN", "BETWEEN").contains(operator)) {
      return true;
    }
    int subject = compares && operands.get(0).names().findAny().isEmpty() ? 1 : 0;
    OptionalInt position = orderingField(operands.get(subject));
    FieldBounds bounds = position.isPresent() ? boundsOfFields.apply(position.getAsInt()) : null;
    if (bounds == null || test.names().count() != 1) {
      return true;
    } else if (operator.equals("IS NULL")) {
      return wanted ? bounds.hasNulls() : bounds.hasValues();
    } else if (!bounds.hasValues()) {
      return false;
    }
    List<Term> terms = operands.stream().map(operand -> scope.term(operand, source)).toList();
    Comparison comparison = Comparison.of(terms, scope.coercion());
    // Text that is compared as a time is not in the order of its bounds.
    if (comparison.family() != terms.get(subject).family()) {
      return true;
    }
    Range range = new Range(comparison, subject, schema.type(), position.getAsInt(), bounds);
    return switch (operator) {
      case "IN" ->
          wanted
              ? IntStream.range(1, terms.size()).anyMatch(i -> range.mayBe(true, "=", i))
              : IntStream.range(1, terms.size()).allMatch(i -> range.mayBe(false, "=", i));
      case "BETWEEN" ->
          wanted
              ? range.mayBe(true, ">=", 1) && range.mayBe(true, "<=", 2)
              : range.mayBe(false, ">=", 1) || range.mayBe(false, "<=", 2);
      default -> range.mayBe(wanted, operator, 1 - subject);
    };
  }

  /**
   * The top-level field whose bounds give the operand's: the operand itself, or the argument of
   * date() or year(), which keep both order and nulls.
   */
  private OptionalInt orderingField(Node operand) {
    boolean ofTime =
        operand instanceof Node.Call call && List.of("date", "year").contains(call.name());
    Node field = ofTime ? operand.operands().get(0) : operand;
    OptionalInt position = scope.positionOf(new Expression(source, field));
    if (position.isEmpty()) {
      return position;
    }
    Kind kind = schema.type().member(position.getAsInt()).kind();
    // Where the clocks go back, a later instant can have an earlier local time.
    boolean ordered =
        kind.isTemporal()
            ? scope.coercion().zone().isFixed()
            : !ofTime && kind != Kind.ENUM && kind != Kind.JSON && kind != Kind.UNION;
    return ordered ? position : OptionalInt.empty();
  }

  /**
   * The values that the subject of a comparison can have.
   *
   * @param subject the index of the comparison's term that reads the field
   * @param position the field's position in the record
   */
  private record Range(
      Comparison comparison, int subject, Type recordType, int position, FieldBounds bounds) {
    boolean mayBe(boolean wanted, String operator, int other) {
      Value constant = comparison.terms().get(other).value();
      if (constant.isNull()) {
        return false;
      }
      IntPredicate holds = Conditions.signsOf(operator);
      return IntStream.rangeClosed(
              sign(bounds.min(), constant, -1), sign(bounds.max(), constant, 1))
          .anyMatch(sign -> holds.test(subject == 0 ? sign : -sign) == wanted);
    }

    private int sign(@Nullable Value bound, Value constant, int ifUnknown) {
      if (bound == null) {
        return ifUnknown;
      }
      Value record = new Value(recordType);
      record.start();
      record.child(position).setFrom(bound);
      Value value = comparison.terms().get(subject).evaluate(record);
      return Integer.signum(comparison.order().compare(value, constant));
    }
  }
}

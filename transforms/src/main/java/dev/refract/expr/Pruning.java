package dev.refract.expr;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.BoundsFilter;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.Field;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.Value;
import java.util.List;
import java.util.function.BiPredicate;

/** Finds partitions and blocks in which no record can meet a condition. In doubt, one can. */
public final class Pruning {
  private Pruning() {}

  /**
   * Whether a condition may be true of records of which only some fields are known.
   *
   * @param known a record of just those fields
   * @throws ConfigurationException if their types do not suit the condition
   */
  public static boolean mayMatch(Expression condition, Value known) {
    List<Field> fields = known.type().members();
    Scope scope = new Scope(RecordSchema.of(RecordSchema.Origin.DECLARED, fields), false);
    return mayBe(
        true,
        condition.root,
        (wanted, test) -> {
          if (!test.names().allMatch(name -> isKnown(name, fields))) {
            return true;
          }
          Value result =
              scope.compileCondition(new Expression(condition.source, test)).evaluate(known);
          return !result.isNull() && result.getBoolean() == wanted;
        });
  }

  /**
   * The letter case must agree, since an unknown field may match better. A Double counts as
   * unknown, since the schema decides whether its written digits are used.
   */
  private static boolean isKnown(Node.Name name, List<Field> fields) {
    return fields.stream()
        .anyMatch(
            field ->
                name.parts().equals(List.of(field.name())) && !Types.isApproximate(field.type()));
  }

  /** A filter of blocks of records, for a condition that suits their schema. For one thread. */
  public static BoundsFilter byBounds(Expression condition, RecordSchema schema) {
    return bounds ->
        mayBe(true, condition.root, new RangeCheck(condition.source, schema, bounds)::mayBe);
  }

  /** Follows AND, OR and NOT down to the tests that they combine. */
  private static boolean mayBe(boolean wanted, Node node, BiPredicate<Boolean, Node> judge) {
    String operator = node instanceof Node.Call call ? call.name() : "";
    if (operator.equals("NOT")) {
      return mayBe(!wanted, node.operands().get(0), judge);
    } else if (operator.equals(wanted ? "AND" : "OR")) {
      return node.operands().stream().allMatch(operand -> mayBe(wanted, operand, judge));
    } else if (operator.equals(wanted ? "OR" : "AND")) {
      return node.operands().stream().anyMatch(operand -> mayBe(wanted, operand, judge));
    }
    try {
      return judge.test(wanted, node);
    } catch (BadDataException e) {
      // The records have to be read, so that they are reported as bad.
      return true;
    }
  }
}

package dev.refract.expr;

import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.Field;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Checks the types of expressions, and compiles them for one schema and one thread. */
public final class Scope {
  private final References references;
  private final Coercion coercion;
  private final boolean grouped;
  private final List<GroupFunction> groupFunctions = new ArrayList<>();

  /**
   * @param grouped whether records come in sorted groups, as the group functions need
   */
  public Scope(RecordSchema schema, boolean grouped) {
    references = new References(schema);
    coercion = new Coercion(schema);
    this.grouped = grouped;
  }

  /**
   * @throws ConfigurationException if a name is unknown or a type is wrong
   */
  public Evaluator compile(Expression expression) {
    return compile(expression, UnaryOperator.identity());
  }

  /** The same, for an expression that must be true or false. */
  public Evaluator compileCondition(Expression expression) {
    return compile(expression, term -> coercion.expect(term, Family.BOOLEAN));
  }

  private Evaluator compile(Expression expression, UnaryOperator<Term> check) {
    int earlier = groupFunctions.size();
    Term term = term(expression.root, expression.source);
    return new Evaluator(
        expression.source,
        located(expression.root, expression.source, () -> check.apply(term)),
        groupFunctions.subList(earlier, groupFunctions.size()));
  }

  /** Lets later expressions name a cell that the caller fills for each record. */
  public void define(Field field, Value cell) {
    references.define(field, record -> cell);
  }

  /** Lets later expressions use another name for a field of the input. */
  public void define(Field field, int position) {
    references.define(field, references.read(position).code());
  }

  /** From now on a defined name hides an input field of that name. By default the field wins. */
  public void preferDefinedNames() {
    references.preferDefined();
  }

  /** The position of the input's top-level field, if the expression is nothing but its name. */
  public OptionalInt positionOf(Expression expression) {
    return expression.root instanceof Node.Name name
        ? references.positionOf(name)
        : OptionalInt.empty();
  }

  /** The positions of the top-level fields that the compiled expressions read. */
  public Set<Integer> fieldsUsed() {
    return references.used();
  }

  /** Says that the next record is the first of a group. */
  public void startGroup() {
    for (int i = 0; i < groupFunctions.size(); i++) {
      groupFunctions.get(i).startGroup();
    }
  }

  /** Moves the group functions past a record that was not bad. */
  public void commit() {
    // Outer functions go first, since they may still have to copy the state of an inner one.
    for (int i = groupFunctions.size() - 1; i >= 0; i--) {
      groupFunctions.get(i).commit();
    }
  }

  Coercion coercion() {
    return coercion;
  }

  Term term(Node node, Source source) {
    List<Term> operands = node.operands().stream().map(operand -> term(operand, source)).toList();
    if (node instanceof Node.Name name) {
      return references.resolve(name, source);
    } else if (node instanceof Node.Member member) {
      return References.member(operands.get(0), member.step(), source, member.at());
    } else if (node instanceof Node.Literal literal) {
      return located(node, source, () -> Literals.of(literal, coercion.zone()));
    } else if (node instanceof Node.Cast cast) {
      return located(node, source, () -> cast(operands.get(0), cast.typeName()));
    }
    return located(node, source, () -> call(((Node.Call) node).name(), operands));
  }

  private Term cast(Term operand, String typeName) {
    return coercion.cast(operand, coercion.zone().applyTo(Types.named(typeName)));
  }

  private Term call(String name, List<Term> operands) {
    boolean isGroupFunction = Functions.GROUP_FUNCTIONS.contains(name);
    if (isGroupFunction && !grouped) {
      throw new ConfigurationException(
          name + " needs sorted groups: it serves in the --select and --qualify of refract sort");
    }
    Term term = Functions.compile(name, new Arguments(operands, coercion, groupFunctions::add));
    return !isGroupFunction && operands.stream().allMatch(Term::constant) ? term.fold() : term;
  }

  /** Adds the place in the text to a mistake. */
  private static Term located(Node node, Source source, Supplier<Term> compiler) {
    try {
      return compiler.get();
    } catch (ConfigurationException e) {
      throw source.mistake(node.at(), String.valueOf(e.getMessage()));
    }
  }
}

package dev.refract.expr;

import dev.refract.expr.Node.Call;
import dev.refract.expr.Node.Literal;
import dev.refract.expr.Tokens.Token;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.JsonPath;
import dev.refract.schemas.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.ArrayExpression;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.BooleanValue;
import net.sf.jsqlparser.expression.CaseExpression;
import net.sf.jsqlparser.expression.CastExpression;
import net.sf.jsqlparser.expression.DateTimeLiteralExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.expression.NotExpression;
import net.sf.jsqlparser.expression.NullValue;
import net.sf.jsqlparser.expression.RowGetExpression;
import net.sf.jsqlparser.expression.SignedExpression;
import net.sf.jsqlparser.expression.StringValue;
import net.sf.jsqlparser.expression.WhenClause;
import net.sf.jsqlparser.expression.operators.relational.Between;
import net.sf.jsqlparser.expression.operators.relational.ExpressionList;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.expression.operators.relational.IsNullExpression;
import net.sf.jsqlparser.expression.operators.relational.LikeExpression;
import net.sf.jsqlparser.schema.Column;

/** Turns JSqlParser's tree into nodes, and refuses whatever else it may hold. */
final class Translator {
  private final Source source;
  private final Tokens tokens;
  private int depth;

  /** Where the latest name or constant was. JSqlParser knows no position for many of its nodes. */
  private int at;

  Translator(Source source, Tokens tokens) {
    this.source = source;
    this.tokens = tokens;
  }

  Node translate(Expression parsed) {
    if (parsed.getASTNode() != null) {
      at = tokens.startOfLine(parsed.getASTNode().jjtGetFirstToken().beginLine);
    }
    if (++depth > Source.MAX_DEPTH) {
      throw source.tooDeep(at);
    }
    Node node = operation(parsed);
    depth--;
    return node;
  }

  private Node operation(Expression parsed) {
    if (parsed instanceof LikeExpression like) {
      return not(
          like.isNot(),
          like.getEscape() == null
              ? call("LIKE", like.getLeftExpression(), like.getRightExpression())
              : call(
                  "LIKE", like.getLeftExpression(), like.getRightExpression(), like.getEscape()));
    } else if (parsed instanceof BinaryExpression binary) {
      return binary(binary);
    } else if (parsed instanceof NotExpression not) {
      return call("NOT", not.getExpression());
    } else if (parsed instanceof IsNullExpression test) {
      return not(test.isNot(), call("IS NULL", test.getLeftExpression()));
    } else if (parsed instanceof Between range) {
      return not(
          range.isNot(),
          call(
              "BETWEEN",
              range.getLeftExpression(),
              range.getBetweenExpressionStart(),
              range.getBetweenExpressionEnd()));
    } else if (parsed instanceof InExpression in
        && in.getRightExpression() instanceof ExpressionList<?> list) {
      return not(
          in.isNot(),
          call("IN", Stream.concat(Stream.of(in.getLeftExpression()), list.stream()).toList()));
    } else if (parsed instanceof SignedExpression signed) {
      return signed(signed);
    } else if (parsed instanceof CaseExpression choice) {
      return choice(choice);
    } else if (parsed instanceof CastExpression cast) {
      Token type = tokens.unmask(cast.getColDataType().getDataType());
      return new Node.Cast(at, translate(cast.getLeftExpression()), type.value());
    } else if (parsed instanceof Function function) {
      return function(function);
    } else if (parsed instanceof ExpressionList<?> brackets && brackets.size() == 1) {
      return translate(brackets.get(0));
    }
    return reference(parsed);
  }

  private Node reference(Expression parsed) {
    if (parsed instanceof Column column) {
      return indexed(name(column), column);
    } else if (parsed instanceof RowGetExpression get) {
      return members(translate(get.getExpression()), name(get.getColumnName()));
    } else if (parsed instanceof ArrayExpression get && get.getIndexExpression() != null) {
      return element(translate(get.getObjExpression()), get.getIndexExpression());
    }
    return literal(parsed);
  }

  private Node literal(Expression parsed) {
    if (parsed instanceof NullValue) {
      return new Literal(at, Kind.NULL, "");
    } else if (parsed instanceof BooleanValue flag) {
      return new Literal(at, Kind.BOOLEAN, String.valueOf(flag.getValue()));
    } else if (parsed instanceof LongValue number) {
      Token token = tokens.unmask(number.getStringValue());
      return new Literal(token.at(), Kind.DECIMAL, token.value());
    } else if (parsed instanceof StringValue text) {
      Token token = tokens.unmask(text.getValue());
      return new Literal(token.at(), Kind.STRING, token.value());
    } else if (parsed instanceof DateTimeLiteralExpression time) {
      boolean day = time.getType() == DateTimeLiteralExpression.DateTime.DATE;
      return new Literal(
          at, day ? Kind.LOCAL_DATE : Kind.INSTANT, tokens.unmask(time.getValue()).value());
    }
    throw unsupported();
  }

  /** A run of AND, OR or || becomes one call, so that its length does not count as depth. */
  private Node binary(BinaryExpression binary) {
    String operator = binary.getStringExpression().replace("!=", "<>");
    List<Expression> operands = new ArrayList<>();
    Expression left = binary;
    do {
      operands.add(((BinaryExpression) left).getRightExpression());
      left = ((BinaryExpression) left).getLeftExpression();
    } while (left.getClass() == binary.getClass() && operator.matches("AND|OR|\\|\\|"));
    operands.add(left);
    Collections.reverse(operands);
    Call call = call(operator, operands);
    return operator.matches("[-+]") && !(left instanceof ExpressionList) ? regroup(call) : call;
  }

  /** JSqlParser reads a || b + c from left to right, but in SQL the sum comes first. */
  private static Call regroup(Call sum) {
    if (!(sum.operands().get(0) instanceof Call concat) || !concat.name().equals("||")) {
      return sum;
    }
    List<Node> parts = new ArrayList<>(concat.operands());
    Node last = parts.remove(parts.size() - 1);
    parts.add(new Call(last.at(), sum.name(), List.of(last, sum.operands().get(1))));
    return new Call(concat.at(), "||", List.copyOf(parts));
  }

  private Node signed(SignedExpression signed) {
    int start = at;
    Node operand = translate(signed.getExpression());
    // The sign joins the constant, or Long.MIN_VALUE would be too large before it is negated.
    if (operand instanceof Literal number && signed.getExpression() instanceof LongValue) {
      return new Literal(start, Kind.DECIMAL, signed.getSign() + number.text());
    }
    return new Call(start, "UNARY " + signed.getSign(), List.of(operand));
  }

  /** The operands are the subject if any, each WHEN and its THEN, and the ELSE. */
  private Node choice(CaseExpression choice) {
    int start = at;
    List<Expression> operands = new ArrayList<>();
    if (choice.getSwitchExpression() != null) {
      operands.add(choice.getSwitchExpression());
    }
    for (WhenClause clause : choice.getWhenClauses()) {
      operands.add(clause.getWhenExpression());
      operands.add(clause.getThenExpression());
    }
    operands.add(choice.getElseExpression() == null ? new NullValue() : choice.getElseExpression());
    return new Call(
        start, choice.getSwitchExpression() == null ? "CASE" : "CASE OF", translateAll(operands));
  }

  private Node function(Function function) {
    Node.Name written = name(function.getName());
    String name = String.join(".", written.parts()).toLowerCase(Locale.ROOT);
    Functions.checkName(name, source, written.at());
    Column attribute = function.getAttributeColumn();
    if (function.getChainedParameters() != null
        || (attribute == null && function.getAttribute() != null)) {
      throw unsupported();
    }
    ExpressionList<?> arguments = function.getParameters();
    Node call =
        new Call(written.at(), name, arguments == null ? List.of() : translateAll(arguments));

    return attribute == null ? call : indexed(members(call, name(attribute)), attribute);
  }

  /** The path of a column, without the index that may follow it. */
  private Node.Name name(Column column) {
    return name(column.getFullyQualifiedName().split("\\[", 2)[0]);
  }

  private Node indexed(Node parent, Column column) {
    if (column.getArrayConstructor() == null) {
      return parent;
    }
    ExpressionList<?> indexes = column.getArrayConstructor().getExpressions();
    if (indexes.size() != 1) {
      throw unsupported();
    }
    return element(parent, indexes.get(0));
  }

  Node.Name name(String masks) {
    if (!masks.matches("n\\d++(?:\\.n\\d++)*+")) {
      throw source.mistake(at, "expected a name; one that is a keyword needs double quotes");
    }
    List<Token> parts = Stream.of(masks.split("\\.")).map(tokens::unmask).toList();
    at = parts.get(0).at();
    return new Node.Name(at, parts.stream().map(Token::value).toList());
  }

  private static Node members(Node parent, Node.Name path) {
    Node node = parent;
    for (String key : path.parts()) {
      node = new Node.Member(path.at(), node, new JsonPath.Step(key, 0));
    }
    return node;
  }

  private Node element(Node parent, Expression parsed) {
    Node index = translate(parsed);
    if (index instanceof Literal key && key.kind() == Kind.STRING) {
      return new Node.Member(parent.at(), parent, new JsonPath.Step(key.text(), 0));
    }
    if (index instanceof Literal number
        && number.kind() == Kind.DECIMAL
        && number.text().matches("-?\\d{1,9}")) {
      return new Node.Member(
          parent.at(), parent, new JsonPath.Step(null, Integer.parseInt(number.text())));
    }
    throw source.mistake(index.at(), "[ ] takes a whole number or a key, as in a[0] or m['k']");
  }

  private Call call(String name, Expression... operands) {
    return call(name, List.of(operands));
  }

  private Call call(String name, List<? extends Expression> operands) {
    List<Node> nodes = translateAll(operands);
    return new Call(nodes.get(0).at(), name, nodes);
  }

  private List<Node> translateAll(List<? extends Expression> parsed) {
    return parsed.stream().map(this::translate).toList();
  }

  private static Node not(boolean negated, Node node) {
    return negated ? new Call(node.at(), "NOT", List.of(node)) : node;
  }

  private ConfigurationException unsupported() {
    return source.mistake(at, "this form of SQL is not supported; docs/reshaping.md lists what is");
  }
}

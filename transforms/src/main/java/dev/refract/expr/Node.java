package dev.refract.expr;

import dev.refract.schemas.JsonPath;
import dev.refract.schemas.Kind;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/** A parsed expression. It has no types yet, and holds nothing of JSqlParser. */
sealed interface Node extends Serializable {
  /** Where it starts in the text. */
  int at();

  default List<Node> operands() {
    return List.of();
  }

  /** The names in it, at any depth. */
  default Stream<Name> names() {
    return this instanceof Name name ? Stream.of(name) : operands().stream().flatMap(Node::names);
  }

  default boolean usesGroupFunctions() {
    return (this instanceof Call call && Functions.GROUP_FUNCTIONS.contains(call.name()))
        || operands().stream().anyMatch(Node::usesGroupFunctions);
  }

  /** A field, or with several parts a field inside records. */
  record Name(int at, List<String> parts) implements Node {}

  /** A constant, as the text that a value of its kind is read from. */
  record Literal(int at, Kind kind, String text) implements Node {}

  /** An element of a list, or a member of a record or map. */
  record Member(int at, Node parent, JsonPath.Step step) implements Node {
    @Override
    public List<Node> operands() {
      return List.of(parent);
    }
  }

  record Cast(int at, Node operand, String typeName) implements Node {
    @Override
    public List<Node> operands() {
      return List.of(operand);
    }
  }

  /** An entry of {@link Functions}: an operator in upper case, or a function in lower case. */
  record Call(int at, String name, List<Node> operands) implements Node {}
}

package dev.refract.expr;

import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.Field;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Type;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One of the comma-separated items of a list such as {@code --select}'s. */
public sealed interface ListItem extends Serializable {
  /**
   * @param option what messages call the text
   * @throws ConfigurationException if the text is no such list
   */
  static List<ListItem> parse(String option, String text) {
    return new Parser(new Source(option, text)).list();
  }

  /** The item's value or, for a star, the record whose fields it stands for. */
  Expression expression();

  /** An expression, its text, and the name after its AS if it has one. */
  record Single(Expression expression, String text, @Nullable String alias) implements ListItem {
    /** Its alias, or else the last name in a path such as {@code a[0].b}. */
    public Optional<String> name() {
      return Optional.ofNullable(alias != null ? alias : expression.ownName());
    }
  }

  /** {@code *} or {@code item.*}, less the fields that it excludes. */
  record Star(Expression expression, List<Node.Name> excluded) implements ListItem {
    /** Whether it stands for the input's own fields. */
    public boolean isTopLevel() {
      return path().parts().isEmpty();
    }

    /** The positions of those of a record's fields that are not excluded. */
    public List<Integer> positionsIn(List<Field> fields) {
      // Inference finds no fields in an empty input, so there any name will do.
      Set<Integer> leftOut =
          excluded.stream()
              .filter(name -> !fields.isEmpty())
              .map(
                  name ->
                      Names.require(
                          String.join(".", name.parts()), fields, expression.source, name.at()))
              .collect(Collectors.toSet());
      return IntStream.range(0, fields.size()).filter(i -> !leftOut.contains(i)).boxed().toList();
    }

    /** An item for each field of a nested record. */
    public List<Single> expand(Scope scope) {
      Type record = scope.compile(expression).type();
      if (record.isPlaceholder()) {
        return List.of();
      }
      if (record.kind() != Kind.RECORD) {
        throw expression.mistake(
            ".* needs a record, but found "
                + record
                + (record.kind() == Kind.LIST
                    ? "; --explode it first"
                    : "; name each value in it"));
      }
      List<Single> items = new ArrayList<>();
      for (int position : positionsIn(record.members())) {
        String name = record.members().get(position).name();
        List<String> parts = new ArrayList<>(path().parts());
        parts.add(name);
        Node member = new Node.Name(path().at(), parts);
        items.add(new Single(new Expression(expression.source, member), name, name));
      }
      return items;
    }

    private Node.Name path() {
      return (Node.Name) expression.root;
    }
  }
}

package dev.refract.steps.reshape;

import dev.refract.expr.Names;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.JsonPath;
import dev.refract.schemas.Kind;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.Type;
import dev.refract.schemas.bind.ValuePath;
import dev.refract.steps.Operator;
import dev.refract.steps.RecordStep;
import dev.refract.steps.chain.FieldView;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Puts out a record for each element of a list, which takes the list's place. An empty or null list
 * gives one record with null there.
 *
 * @param field the list's name, or its path through records, as in {@code order.items}
 */
public record Explode(String field) implements RecordStep {
  @Override
  public Operator bind(RecordSchema input) {
    // Inference finds no fields in an empty input, which is no mistake of the user's.
    List<Integer> route = input.fields().isEmpty() ? List.of() : route(input.type());
    if (route.isEmpty()) {
      // With no list to explode, each record passes as it is.
      return new FieldView(input, input, Map.of(), /* keepsNative= */ true);
    }
    return new Exploder(field, input, route);
  }

  /** The list's path, as a position in each nested record. Empty if the list is always null. */
  private List<Integer> route(Type record) {
    boolean plain = ValuePath.indexOf(field, record.members()) >= 0;
    JsonPath path =
        plain
            ? JsonPath.ofName(field)
            : JsonPath.parse(field.startsWith("$") ? field : "$." + field);
    List<Integer> route = new ArrayList<>();
    Type type = record;
    for (JsonPath.Step step : path.steps()) {
      if (type.isPlaceholder()) {
        break;
      }
      if (step.key() == null || type.kind() != Kind.RECORD) {
        throw mistake(
            "the way to the list leads through a "
                + type
                + "; explode the outer list first, or give the list a \"path\" in a schema");
      }
      int position = ValuePath.indexOf(step.key(), type.members());
      if (position < 0) {
        throw mistake(Names.describeUnknown(step.key(), type.members()));
      }
      route.add(position);
      type = type.member(position);
    }
    if (!type.isPlaceholder() && !Set.of(Kind.LIST, Kind.JSON, Kind.UNION).contains(type.kind())) {
      throw mistake(
          "expected a list, but found "
              + type
              + (type.kind() == Kind.STRING
                  ? "; if the text is a JSON array, declare the field as Json in a schema"
                  : ""));
    }
    return type.isPlaceholder() ? List.of() : route;
  }

  private ConfigurationException mistake(String message) {
    return new ConfigurationException(
        BadDataException.printable("--explode " + field + ": " + message));
  }
}

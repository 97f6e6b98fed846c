package dev.refract.schemas.infer;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.Field;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Limits;
import dev.refract.schemas.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns shapes into the narrowest fields and types that hold all of their values. */
final class InferredFields {
  private InferredFields() {}

  static List<Field> of(Shape record) {
    Map<String, Shape> members = record.members();
    // Only JSON can be copied without knowing all of its fields.
    if (record.isFull()
        && members.values().stream().anyMatch(shape -> shape.has(Shape.IN_HEADER))) {
      throw Limits.tooManyColumns();
    }
    boolean allInHeaders =
        !record.has(Shape.OBJECT)
            && members.values().stream().allMatch(shape -> shape.has(Shape.IN_HEADER));
    List<Field> fields = new ArrayList<>();
    Map<String, Shape> shapes = allInHeaders ? mergeCaseVariants(members) : members;
    shapes.forEach((name, shape) -> fields.add(field(name, shape)));
    return fields;
  }

  /** Members that all come from headers, each under the first spelling of its name. */
  private static Map<String, Shape> mergeCaseVariants(Map<String, Shape> members) {
    Set<String> keptApart = new HashSet<>();
    members.forEach(
        (name, shape) -> {
          if (shape.has(Shape.HAS_CASE_VARIANT)) {
            keptApart.add(name.toLowerCase(Locale.ROOT));
          }
        });
    Map<String, String> spellings = new HashMap<>();
    Map<String, Shape> columns = new LinkedHashMap<>();
    members.forEach(
        (name, shape) -> {
          String folded = name.toLowerCase(Locale.ROOT);
          String first =
              keptApart.contains(folded) ? name : spellings.computeIfAbsent(folded, key -> name);
          columns.computeIfAbsent(first, key -> new Shape()).merge(shape);
        });
    columns.values().removeIf(shape -> shape.has(Shape.DROP_IF_EMPTY) && !shape.has(Shape.UNTYPED));
    return columns;
  }

  private static Field field(String name, Shape shape) {
    Type type = typeOf(shape);
    Map<String, String> settings = new HashMap<>();
    if (type.kind() == Kind.DOUBLE && shape.numbers.printsBetterAsDecimal()) {
      settings.put(Field.DECLARED_AS, "Decimal");
    }
    String unordered = whyUnordered(shape, type);
    if (unordered != null) {
      settings.put(Field.MIXED, unordered);
    } else if (shape.text.has(TextShape.ISO_TIME) && type.kind() == Kind.STRING) {
      settings.put(Field.SORT_AS, "Timestamp");
    }
    String why = whyReadAsText(shape);
    if (why != null) {
      settings.put(Field.NOTE, BadDataException.printable(name) + " is read as text " + why);
    }
    return Field.of(name, type).withSettings(settings);
  }

  private static @Nullable String whyUnordered(Shape shape, Type type) {
    if (shape.text.has(TextShape.ISO_TIME) && shape.has(Shape.BOOLEAN)) {
      return "times and booleans";
    }
    if (shape.has(Shape.STRING)) {
      return shape.text.whyUnordered(shape.numbers.first(), shape.has(Shape.UNTYPED));
    }
    return shape.hasNumbers() && type.kind() == Kind.STRING
        ? "numbers and text, such as the number " + shape.numbers.first()
        : null;
  }

  private static @Nullable String whyReadAsText(Shape shape) {
    if (shape.has(Shape.KEYS_ARE_DATA)) {
      return "(one Json field), because it has more than " + Limits.COLUMNS + " different keys";
    }
    return shape.has(Shape.UNTYPED)
        ? shape.text.whyNotTyped(shape.hasNumbers() || shape.has(Shape.BOOLEAN))
        : null;
  }

  static Type typeOf(Shape shape) {
    List<Type> types = new ArrayList<>();
    if (shape.has(Shape.BOOLEAN)) {
      types.add(Type.of(Kind.BOOLEAN));
    }
    if (shape.hasNumbers()) {
      Type number = shape.numbers.type();
      // Beside fractions, 12E5 is a number like them.
      if (number == null || (shape.has(Shape.MAYBE_CODE) && !shape.numbers.hasFractions())) {
        return Type.of(shape.has(Shape.UNTYPED) ? Kind.STRING : Kind.JSON);
      }
      types.add(number);
    }
    if (shape.has(Shape.STRING)) {
      types.add(Type.of(Kind.STRING));
    }
    if (shape.has(Shape.OBJECT) || shape.has(Shape.ARRAY)) {
      types.add(types.isEmpty() ? nestedType(shape) : Type.of(Kind.JSON));
    }
    if (types.isEmpty()) {
      return Type.placeholder();
    }
    if (types.size() == 1) {
      return types.get(0);
    }
    return shape.has(Shape.UNTYPED) ? Type.of(Kind.STRING) : Type.union(types);
  }

  private static Type nestedType(Shape shape) {
    if (shape.has(Shape.ARRAY)
        && !shape.has(Shape.OBJECT)
        && !shape.element().has(Shape.KEYS_ARE_DATA)) {
      return Type.list(typeOf(shape.element()));
    }
    return shape.has(Shape.ARRAY) || shape.members().isEmpty()
        ? Type.of(Kind.JSON)
        : Type.record(of(shape));
  }
}

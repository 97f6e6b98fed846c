package dev.refract.schemas.file;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.Constraints;
import dev.refract.schemas.Field;
import dev.refract.schemas.JsonPath;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Type;
import dev.refract.schemas.TypeNames;
import dev.refract.schemas.Value;
import dev.refract.schemas.check.BoundedPattern;
import dev.refract.schemas.check.ConstraintCheck;
import dev.refract.schemas.check.RecordCompleter;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads one element of a schema's {@code fields}. */
final class FieldDeclaration {
  /** The keys that are kept as they stand, in {@link Field#settings}. */
  static final List<String> SETTINGS = List.of("length", "padding", "alignment", Field.SORT_AS);

  private final SchemaObject field;
  private final ZoneId zone;

  FieldDeclaration(SchemaObject field, ZoneId zone) {
    this.field = field;
    this.zone = zone;
  }

  Field read() {
    String name = field.text("name").orElse("");
    if (name.isEmpty()) {
      field.mistake("\"name\" is missing");
    } else {
      field.setPlace("field " + name);
    }
    Optional<Type> declaredType = type();
    SchemaObject constraints = field.object("constraints");
    // A format means nothing until the type is known, so a wrong type is reported alone.
    Type type =
        declaredType
            .map(known -> new SpellingKeys(field, constraints).apply(known, zone))
            .orElse(Type.of(Kind.STRING));
    JsonPath path =
        field
            .text("path")
            .flatMap(text -> field.attempt("path", () -> JsonPath.parseWithEach(text)))
            .orElse(null);
    Field.Default fallback =
        field.json("default").map(json -> new Field.Default(json, true)).orElse(null);
    Field declared =
        new Field(
            name,
            type,
            path,
            fallback,
            readConstraints(type, constraints, declaredType.isPresent()),
            field.texts(SETTINGS));
    checkSortAs(declared);
    checkDefault(declared);
    if (declaredType.isPresent()) {
      field.warnOfUnknownKeys();
      constraints.warnOfUnknownKeys();
    }
    return declared;
  }

  private void checkSortAs(Field declared) {
    String sortAs = declared.settings().get(Field.SORT_AS);
    if (sortAs != null
        && (!sortAs.equalsIgnoreCase("Timestamp") || declared.type().kind() != Kind.STRING)) {
      field.mistake("\"sortAs\" can only be Timestamp, on a field of type String");
    }
  }

  private void checkDefault(Field declared) {
    if (declared.fallback() == null) {
      return;
    }
    BadDataException problem =
        new RecordCompleter(List.of(declared)).complete(0, new Value(declared.type()));
    if (problem != null) {
      field.mistake("\"default\": " + problem.reason());
    }
  }

  private Optional<Type> type() {
    Optional<String> name = field.text("type");
    try {
      Optional<Type> type = name.flatMap(TypeNames::parse);
      if (type.isEmpty()) {
        field.mistake(
            "\"type\" is " + name.orElse("missing") + ", expected one of " + TypeNames.all());
      }
      return type.map(this::withSymbols);
    } catch (ConfigurationException e) {
      field.mistake("\"type\": " + e.getMessage());
      return Optional.empty();
    }
  }

  /** An Enum with no symbols is any text, as in Parquet. */
  private Type withSymbols(Type type) {
    List<String> symbols = type.annotation().equals("enum") ? field.strings("symbols") : List.of();
    if (Set.copyOf(symbols).size() < symbols.size()) {
      field.mistake("\"symbols\" has one twice");
    }
    return symbols.isEmpty() ? type : Type.enumeration("", symbols);
  }

  private Constraints readConstraints(Type type, SchemaObject constraints, boolean typeIsKnown) {
    int length = constraints.count("length", -1);
    int minLength = Math.max(length, constraints.count("minLength", 0));
    int maxLength =
        Math.min(
            length < 0 ? Integer.MAX_VALUE : length,
            constraints.count("maxLength", Integer.MAX_VALUE));
    if (minLength > maxLength) {
      field.mistake("no length meets all of \"length\", \"minLength\" and \"maxLength\"");
    }
    String equalTo = checked(constraints, "equals", text -> ConstraintCheck.parse(text, type));
    String pattern = checked(constraints, "pattern", BoundedPattern::new);
    String minValue = checked(constraints, "minValue", text -> ConstraintCheck.bound(text, type));
    String maxValue = checked(constraints, "maxValue", text -> ConstraintCheck.bound(text, type));
    if (typeIsKnown) {
      checkBounds(
          ConstraintCheck.bound(minValue, type), ConstraintCheck.bound(maxValue, type), type);
    }
    return new Constraints(
        constraints.flag("required"), equalTo, pattern, minLength, maxLength, minValue, maxValue);
  }

  private void checkBounds(@Nullable Value min, @Nullable Value max, Type type) {
    if ((min != null || max != null) && !type.kind().isNumber() && !type.kind().isTemporal()) {
      field.mistake(
          "\"minValue\" and \"maxValue\" are for numbers and dates; a "
              + type
              + " has \"minLength\" and \"maxLength\"");
    } else if (min != null && max != null && ConstraintCheck.compare(min, max) > 0) {
      field.mistake("\"minValue\" is above \"maxValue\"");
    }
  }

  /** A constraint's text, if it is there and valid. As in Apex, an empty one is not there. */
  private @Nullable String checked(
      SchemaObject constraints, String key, Function<String, @Nullable Object> compile) {
    String text = constraints.text(key).orElse("");
    return !text.isEmpty() && field.attempt(key, () -> compile.apply(text)).isPresent()
        ? text
        : null;
  }
}

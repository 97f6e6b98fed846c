package dev.refract.format.avro.encoding;

import dev.refract.format.StoredTypes;
import dev.refract.schemas.Field;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Type;
import dev.refract.schemas.scan.UuidText;
import dev.refract.schemas.stored.StoredTime;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;

/**
 * Maps scalar types to and from Avro's. Logical types are read from their properties, since Avro
 * 1.11 does not know the newer ones. One that is invalid is ignored, as Avro asks.
 */
final class ScalarTypes {
  private static final Type DURATION =
      Type.record(
          Stream.of("months", "days", "milliseconds")
              .map(name -> Field.of(name, Type.of(Kind.LONG).withNullable(false)))
              .toList());

  private ScalarTypes() {}

  static Type toType(Schema schema) {
    String logical = Objects.requireNonNullElse(schema.getProp(StandIns.LOGICAL_TYPE), "");
    String mark = Objects.requireNonNullElse(schema.getProp(StandIns.TYPE), "");
    Type type =
        switch (schema.getType().getName() + ":" + (logical.isEmpty() ? mark : logical)) {
          case "int:date" -> Type.of(Kind.LOCAL_DATE).withAnnotation(logical);
          case "int:time-millis", "long:time-micros" -> temporal(Kind.LOCAL_TIME, logical);
          case "long:timestamp-millis", "long:timestamp-micros", "long:timestamp-nanos" ->
              temporal(Kind.INSTANT, logical);
          case "long:local-timestamp-millis",
              "long:local-timestamp-micros",
              "long:local-timestamp-nanos" ->
              temporal(Kind.LOCAL_DATE_TIME, logical);
          case "long:LocalTime" -> Type.temporal(Kind.LOCAL_TIME, TimeUnit.NANOSECONDS);
          case "int:Byte" -> Type.of(Kind.BYTE);
          case "int:Short" -> Type.of(Kind.SHORT);
          case "string:Character" -> Type.of(Kind.CHARACTER);
          case "string:Json" -> Type.of(Kind.JSON);
          case "string:Decimal" -> StoredTypes.TEXT_DECIMAL;
          case "bytes:big-decimal" -> Type.of(Kind.DECIMAL);
          case "bytes:decimal", "fixed:decimal" ->
              LogicalTypes.fromSchemaIgnoreInvalid(schema) instanceof LogicalTypes.Decimal decimal
                  ? Type.decimal(decimal.getPrecision(), decimal.getScale())
                  : null;
          case "string:uuid" -> uuid();
          case "fixed:uuid" -> schema.getFixedSize() == UuidText.BYTES ? uuid() : null;
          case "fixed:duration" -> schema.getFixedSize() == 12 ? DURATION : null;
          default -> null;
        };
    return type != null ? type : plain(schema);
  }

  private static Type uuid() {
    return Type.of(Kind.STRING).withAnnotation(UuidText.ANNOTATION);
  }

  private static Type temporal(Kind kind, String logical) {
    TimeUnit unit = StoredTime.unitNamed(logical.substring(logical.lastIndexOf('-') + 1));
    return Type.temporal(kind, unit).withAnnotation(logical);
  }

  /** The type of a schema with its logical type left aside. */
  static Type plain(Schema schema) {
    return switch (schema.getType()) {
      case BOOLEAN -> Type.of(Kind.BOOLEAN);
      case INT -> Type.of(Kind.INTEGER);
      case LONG -> Type.of(Kind.LONG);
      case FLOAT -> Type.of(Kind.FLOAT);
      case DOUBLE -> Type.of(Kind.DOUBLE);
      case STRING -> Type.of(Kind.STRING);
      case BYTES -> Type.of(Kind.BYTES);
      case FIXED -> Type.fixed(schema.getFullName(), schema.getFixedSize());
      case ENUM -> Type.enumeration(schema.getFullName(), schema.getEnumSymbols());
      default -> throw new IllegalArgumentException("not a scalar: " + schema.getType());
    };
  }

  /** The schema of a type that needs no name. */
  static Schema toSchema(Type type) {
    return switch (type.kind()) {
      case NULL -> Schema.create(Schema.Type.NULL);
      case BOOLEAN -> Schema.create(Schema.Type.BOOLEAN);
      case BYTE, SHORT -> marked(Schema.Type.INT, type);
      case INTEGER -> Schema.create(Schema.Type.INT);
      case LONG -> Schema.create(Schema.Type.LONG);
      case FLOAT -> Schema.create(Schema.Type.FLOAT);
      case DOUBLE -> Schema.create(Schema.Type.DOUBLE);
      case STRING ->
          type.annotation().equals(UuidText.ANNOTATION)
              ? logical(Schema.Type.STRING, UuidText.ANNOTATION)
              : Schema.create(Schema.Type.STRING);
      case CHARACTER, JSON -> marked(Schema.Type.STRING, type);
      case BYTES -> Schema.create(Schema.Type.BYTES);
      // Few readers know big-decimal, while all can cast a string.
      case DECIMAL ->
          type.precision() == 0
              ? marked(Schema.Type.STRING, type)
              : LogicalTypes.decimal(type.precision(), type.scale())
                  .addToSchema(Schema.create(Schema.Type.BYTES));
      case LOCAL_DATE -> logical(Schema.Type.INT, "date");
      case INSTANT -> logical(Schema.Type.LONG, "timestamp-" + StoredTime.nameOf(type.unit()));
      case LOCAL_DATE_TIME ->
          logical(Schema.Type.LONG, "local-timestamp-" + StoredTime.nameOf(type.unit()));
      case LOCAL_TIME ->
          switch (StoredTime.nameOf(type.unit())) {
            case "millis" -> logical(Schema.Type.INT, "time-millis");
            case "micros" -> logical(Schema.Type.LONG, "time-micros");
            default -> marked(Schema.Type.LONG, type);
          };
      default -> throw new IllegalArgumentException("not a nameless scalar: " + type);
    };
  }

  private static Schema marked(Schema.Type base, Type type) {
    return StandIns.marked(Schema.create(base), type.toString());
  }

  private static Schema logical(Schema.Type base, String name) {
    Schema schema = Schema.create(base);
    schema.addProp(StandIns.LOGICAL_TYPE, name);
    return schema;
  }
}

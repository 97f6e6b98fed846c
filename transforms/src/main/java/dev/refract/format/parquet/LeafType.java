package dev.refract.format.parquet;

import static org.apache.parquet.format.Type.BYTE_ARRAY;
import static org.apache.parquet.format.Type.FIXED_LEN_BYTE_ARRAY;
import static org.apache.parquet.format.Type.INT32;
import static org.apache.parquet.format.Type.INT64;

import dev.refract.format.StoredTypes;
import dev.refract.schemas.Field;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Type;
import dev.refract.schemas.scan.UuidText;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeType;

/** What a column's values are read as. The type's annotation lets output keep the Parquet type. */
record LeafType(Type type, Coding coding) {
  static final int INTERVAL_BYTES = 12;
  static final String INTERVAL = "interval";
  static final String INT96 = "int96";

  /** Marks a time of day that is adjusted to UTC. */
  static final String UTC = "utc";

  static LeafType of(SchemaElement element, boolean decimalText) {
    LogicalType logical = Annotations.logicalType(element);
    if (!logical.isSet()) {
      return physical(element);
    }
    boolean integer = element.type == INT32 || element.type == INT64;
    boolean bytes = element.type == BYTE_ARRAY || element.type == FIXED_LEN_BYTE_ARRAY;
    int fixed = element.type == FIXED_LEN_BYTE_ARRAY ? element.type_length : 0;
    return switch (logical.getSetField()) {
      case UNKNOWN -> plain(Kind.NULL, Coding.NULL);
      case STRING ->
          (decimalText
                  ? new LeafType(StoredTypes.TEXT_DECIMAL, Coding.DECIMAL_TEXT)
                  : plain(Kind.STRING, Coding.TEXT))
              .needs(bytes, element);
      case ENUM -> annotated(Kind.STRING, "enum", Coding.TEXT).needs(bytes, element);
      case JSON -> plain(Kind.JSON, Coding.JSON).needs(bytes, element);
      case BSON -> annotated(Kind.BYTES, "bson", Coding.BYTES).needs(bytes, element);
      case UUID ->
          annotated(Kind.STRING, UuidText.ANNOTATION, Coding.UUID)
              .needs(fixed == UuidText.BYTES, element);
      case FLOAT16 -> plain(Kind.FLOAT, Coding.FLOAT16).needs(fixed == Short.BYTES, element);
      case INTEGER -> integer(logical.getINTEGER(), element).needs(integer, element);
      case DECIMAL -> decimal(logical.getDECIMAL(), element).needs(integer || bytes, element);
      case DATE -> plain(Kind.LOCAL_DATE, Coding.DATE).needs(element.type == INT32, element);
      case TIME -> timeOfDay(logical.getTIME()).needs(integer, element);
      case GEOMETRY, GEOGRAPHY -> plain(Kind.BYTES, Coding.SHAPE).needs(bytes, element);
      case TIMESTAMP ->
          time(
                  logical.getTIMESTAMP().isAdjustedToUTC ? Kind.INSTANT : Kind.LOCAL_DATE_TIME,
                  logical.getTIMESTAMP().unit)
              .needs(element.type == INT64, element);
      default -> physical(element);
    };
  }

  /** The bytes in each of a column's values, or 0 where that varies. */
  static int width(SchemaElement element) {
    return switch (element.type) {
      case BOOLEAN -> 1;
      case INT32, FLOAT -> Integer.BYTES;
      case INT64, DOUBLE -> Long.BYTES;
      case INT96 -> Long.BYTES + Integer.BYTES;
      case FIXED_LEN_BYTE_ARRAY -> {
        if (element.type_length <= 0) {
          throw new IllegalArgumentException(element.name + " has a fixed length of no bytes");
        }
        yield element.type_length;
      }
      case BYTE_ARRAY -> 0;
    };
  }

  private static LeafType physical(SchemaElement element) {
    return switch (element.type) {
      case BOOLEAN -> plain(Kind.BOOLEAN, Coding.BOOLEAN);
      case INT32 -> plain(Kind.INTEGER, Coding.INTEGER);
      case INT64 -> plain(Kind.LONG, Coding.INTEGER);
      case INT96 ->
          new LeafType(
              Type.temporal(Kind.INSTANT, TimeUnit.NANOSECONDS).withAnnotation(INT96),
              Coding.INT96);
      case FLOAT -> plain(Kind.FLOAT, Coding.FLOAT);
      case DOUBLE -> plain(Kind.DOUBLE, Coding.DOUBLE);
      case BYTE_ARRAY -> plain(Kind.BYTES, Coding.BYTES);
      case FIXED_LEN_BYTE_ARRAY ->
          element.converted_type == ConvertedType.INTERVAL
              ? interval().needs(element.type_length == INTERVAL_BYTES, element)
              : new LeafType(Type.fixed("", element.type_length), Coding.BYTES);
    };
  }

  private static LeafType interval() {
    List<Field> parts =
        Stream.of("months", "days", "milliseconds")
            .map(name -> Field.of(name, Type.of(Kind.LONG).withNullable(false)))
            .toList();
    return new LeafType(Type.record(parts).withAnnotation(INTERVAL), Coding.INTERVAL);
  }

  private static LeafType integer(IntType integer, SchemaElement element) {
    if (element.type == INT64) {
      return integer.isSigned
          ? plain(Kind.LONG, Coding.INTEGER)
          : new LeafType(Type.decimal(20, 0).withAnnotation("uint64"), Coding.UNSIGNED);
    }
    return switch (integer.bitWidth) {
      case 8 ->
          integer.isSigned
              ? plain(Kind.BYTE, Coding.INTEGER)
              : annotated(Kind.SHORT, "uint8", Coding.UNSIGNED);
      case 16 ->
          integer.isSigned
              ? plain(Kind.SHORT, Coding.INTEGER)
              : annotated(Kind.INTEGER, "uint16", Coding.UNSIGNED);
      default ->
          integer.isSigned
              ? plain(Kind.INTEGER, Coding.INTEGER)
              : annotated(Kind.LONG, "uint32", Coding.UNSIGNED);
    };
  }

  private static LeafType decimal(DecimalType decimal, SchemaElement element) {
    return new LeafType(Type.decimal(decimal.precision, decimal.scale), Coding.DECIMAL)
        .needs(
            decimal.precision > 0 && decimal.scale >= 0 && decimal.scale <= decimal.precision,
            element);
  }

  private static LeafType timeOfDay(TimeType time) {
    Type type = Type.temporal(Kind.LOCAL_TIME, Annotations.unit(time.unit));
    return new LeafType(type.withAnnotation(time.isAdjustedToUTC ? UTC : ""), Coding.TIME);
  }

  private static LeafType time(Kind kind, org.apache.parquet.format.TimeUnit unit) {
    return new LeafType(Type.temporal(kind, Annotations.unit(unit)), Coding.TIME);
  }

  private static LeafType plain(Kind kind, Coding coding) {
    return new LeafType(Type.of(kind), coding);
  }

  private static LeafType annotated(Kind kind, String annotation, Coding coding) {
    return new LeafType(Type.of(kind).withAnnotation(annotation), coding);
  }

  private LeafType needs(boolean possible, SchemaElement element) {
    if (!possible) {
      throw new IllegalArgumentException(
          "the " + element.type + " column " + element.name + " cannot be " + type);
    }
    return this;
  }
}

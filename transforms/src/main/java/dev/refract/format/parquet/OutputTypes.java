package dev.refract.format.parquet;

import static org.apache.parquet.format.Type.BOOLEAN;
import static org.apache.parquet.format.Type.BYTE_ARRAY;
import static org.apache.parquet.format.Type.DOUBLE;
import static org.apache.parquet.format.Type.FIXED_LEN_BYTE_ARRAY;
import static org.apache.parquet.format.Type.FLOAT;
import static org.apache.parquet.format.Type.INT32;
import static org.apache.parquet.format.Type.INT64;
import static org.apache.parquet.format.Type.INT96;

import dev.refract.format.StoredTypes;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Type;
import dev.refract.schemas.scan.UuidText;
import java.math.BigInteger;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.LogicalTypes;
import org.apache.parquet.format.SchemaElement;

/** Chooses the physical and logical type of an output column. */
final class OutputTypes {
  private static final int INT32_DIGITS = 9;
  private static final int INT64_DIGITS = 18;
  private static final int FIXED_DIGITS = 76;

  private final StoredTypes types;
  private final StoredColumns input;

  OutputTypes(StoredTypes types, StoredColumns input) {
    this.types = types;
    this.input = input;
  }

  /** Keeps the input's VARIANT, whose fields are read as those of any group. */
  void describeGroup(List<String> path, SchemaElement group) {
    input
        .logicalType(path, Kind.RECORD)
        .filter(LogicalType::isSetVARIANT)
        .ifPresent(group::setLogicalType);
  }

  void describe(List<String> path, Type type, SchemaElement column) {
    // Spark 3.5 cannot read these, so they are written only where the input had them.
    LogicalType stored = input.logicalType(path, type.kind()).orElseGet(LogicalType::new);
    if (stored.isSetUUID() && type.annotation().equals(UuidText.ANNOTATION)) {
      set(column.setType_length(UuidText.BYTES), FIXED_LEN_BYTE_ARRAY, stored);
    } else if (stored.isSetGEOMETRY() || stored.isSetGEOGRAPHY()) {
      set(column, BYTE_ARRAY, stored);
    } else {
      describe(types.of(type), column);
    }
  }

  private static void describe(Type type, SchemaElement column) {
    switch (type.annotation() + ":" + type.kind()) {
      case "uint8:SHORT" -> set(column, INT32, Annotations.integer(8, false));
      case "uint16:INTEGER" -> set(column, INT32, Annotations.integer(16, false));
      case "uint32:LONG" -> set(column, INT32, Annotations.integer(32, false));
      case "uint64:DECIMAL" -> set(column, INT64, Annotations.integer(64, false));
      case "enum:STRING" -> set(column, BYTE_ARRAY, LogicalTypes.ENUM);
      case "bson:BYTES" -> set(column, BYTE_ARRAY, LogicalTypes.BSON);
      // No other type has both its range and its precision.
      case "int96:INSTANT" -> column.setType(INT96);
      case LeafType.INTERVAL + ":RECORD" ->
          column
              .setType(FIXED_LEN_BYTE_ARRAY)
              .setType_length(LeafType.INTERVAL_BYTES)
              .setConverted_type(ConvertedType.INTERVAL);
      default -> describeKind(type, column);
    }
  }

  private static void describeKind(Type type, SchemaElement column) {
    switch (type.kind()) {
      case NULL -> set(column, INT32, LogicalTypes.UNKNOWN);
      case BOOLEAN -> column.setType(BOOLEAN);
      case BYTE -> set(column, INT32, Annotations.integer(8, true));
      case SHORT -> set(column, INT32, Annotations.integer(16, true));
      case INTEGER -> column.setType(INT32);
      case LONG -> column.setType(INT64);
      case FLOAT -> column.setType(FLOAT);
      case DOUBLE -> column.setType(DOUBLE);
      case DECIMAL -> decimal(type, column);
      case CHARACTER, STRING -> set(column, BYTE_ARRAY, LogicalTypes.UTF8);
      case ENUM -> set(column, BYTE_ARRAY, LogicalTypes.ENUM);
      case BYTES -> column.setType(BYTE_ARRAY);
      case FIXED -> {
        if (type.size() == 0) {
          column.setType(BYTE_ARRAY);
        } else {
          column.setType(FIXED_LEN_BYTE_ARRAY).setType_length(type.size());
        }
      }
      case INSTANT, LOCAL_DATE_TIME ->
          set(column, INT64, Annotations.timestamp(type.kind() == Kind.INSTANT, type.unit()));
      case LOCAL_DATE -> set(column, INT32, LogicalTypes.DATE);
      case LOCAL_TIME ->
          set(
              column,
              type.unit().compareTo(TimeUnit.MILLISECONDS) >= 0 ? INT32 : INT64,
              Annotations.time(type.annotation().equals(LeafType.UTC), type.unit()));
      case JSON, RECORD, LIST, MAP, UNION -> set(column, BYTE_ARRAY, LogicalTypes.JSON);
    }
  }

  private static void decimal(Type type, SchemaElement column) {
    int precision = type.precision();
    LogicalType logical = LogicalTypes.DECIMAL(type.scale(), precision);
    if (precision == 0 || type.scale() < 0 || type.scale() > precision) {
      set(column, BYTE_ARRAY, LogicalTypes.UTF8);
    } else if (precision <= INT64_DIGITS) {
      set(column, precision <= INT32_DIGITS ? INT32 : INT64, logical);
    } else if (precision <= FIXED_DIGITS) {
      int bytes = BigInteger.TEN.pow(precision).bitLength() / Byte.SIZE + 1;
      set(column.setType_length(bytes), FIXED_LEN_BYTE_ARRAY, logical);
    } else {
      set(column, BYTE_ARRAY, logical);
    }
  }

  private static void set(
      SchemaElement column, org.apache.parquet.format.Type physical, LogicalType logical) {
    Annotations.annotate(column.setType(physical), logical);
  }
}

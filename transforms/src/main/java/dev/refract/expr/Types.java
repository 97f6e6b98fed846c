package dev.refract.expr;

import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.Field;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Type;
import dev.refract.schemas.TypeNames;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** The types of results, and the names that CAST takes. */
final class Types {
  static final Type BOOLEAN = Type.of(Kind.BOOLEAN);
  static final Type LONG = Type.of(Kind.LONG);
  static final Type DOUBLE = Type.of(Kind.DOUBLE);
  static final Type DECIMAL = Type.of(Kind.DECIMAL);
  static final Type STRING = Type.of(Kind.STRING);
  static final Type JSON = Type.of(Kind.JSON);
  static final Type DATE = Type.of(Kind.LOCAL_DATE);

  /** The most digits of a decimal column that Spark and DuckDB read. */
  static final int MAX_PRECISION = 38;

  private Types() {}

  /** The type of one of SQL's names, or of a schema's. */
  static Type named(String written) {
    String name = written.toUpperCase(Locale.ROOT).replaceAll("\\s+", " ");
    String schemaName =
        switch (name.replaceFirst("^(VAR)?CHAR ?\\( ?\\d+ ?\\)$", "TEXT")) {
          case "BOOL" -> "Boolean";
          case "TINYINT" -> "Byte";
          case "SMALLINT" -> "Short";
          case "INT" -> "Integer";
          case "BIGINT" -> "Long";
          case "REAL" -> "Float";
          case "DOUBLE PRECISION" -> "Double";
          case "TEXT", "VARCHAR", "CHAR" -> "String";
          case "BLOB", "BINARY", "VARBINARY" -> "Bytes";
          case "DATE" -> "LocalDate";
          case "TIME" -> "LocalTime";
          case "TIMESTAMPTZ", "TIMESTAMP WITH TIME ZONE" -> "Timestamp";
          case "DATETIME", "TIMESTAMP WITHOUT TIME ZONE" -> "LocalDateTime";
          default -> name.replaceFirst("^NUMERIC", "Decimal");
        };
    return TypeNames.parse(schemaName)
        .orElseThrow(
            () ->
                new ConfigurationException(
                    "there is no type "
                        + written
                        + "; use one of SQL's, such as BIGINT, DECIMAL(12,2), VARCHAR or DATE, or"
                        + " one of a schema's"));
  }

  static boolean isApproximate(Type type) {
    return type.kind() == Kind.DOUBLE || type.kind() == Kind.FLOAT;
  }

  /** Whether an exact number's type fixes its digits. A plain Decimal's does not. */
  static boolean isBounded(Type type) {
    return type.kind() != Kind.DECIMAL
        || (type.precision() > 0 && type.precision() <= MAX_PRECISION);
  }

  /** The most digits before the point in a bounded type. */
  static int wholeDigits(Type type) {
    return switch (type.kind()) {
      case BYTE -> 3;
      case SHORT -> 5;
      case INTEGER -> 10;
      case LONG -> 19;
      default -> type.precision() - type.scale();
    };
  }

  /** A decimal with these digits before and after the point, as far as 38 in all allow. */
  static Type decimal(int wholeDigits, int scale) {
    return scale >= MAX_PRECISION
        ? DECIMAL
        : Type.decimal(Math.max(1, Math.min(MAX_PRECISION, wholeDigits + scale)), scale);
  }

  /** A number type for the values of both, with some digits to spare if it is a decimal. */
  static Type wider(Type a, Type b, int spareDigits) {
    if (isApproximate(a) || isApproximate(b)) {
      return DOUBLE;
    } else if (a.kind().isWholeNumber() && b.kind().isWholeNumber()) {
      return LONG;
    } else if (!isBounded(a) || !isBounded(b)) {
      return DECIMAL;
    }
    return decimal(
        Math.max(wholeDigits(a), wholeDigits(b)) + spareDigits, Math.max(a.scale(), b.scale()));
  }

  /** Whether a cell of one type can stand for a cell of the other. */
  static boolean areAlike(Type a, Type b) {
    return a.kind() == b.kind()
        && a.precision() == b.precision()
        && a.scale() == b.scale()
        && a.unit() == b.unit()
        && a.name().equals(b.name())
        && a.annotation().equals(b.annotation())
        && a.symbols().equals(b.symbols())
        && (a.kind().isSlice() || a.spelling().equals(b.spelling()))
        // A named record may contain itself, so its name has to do.
        && (!a.name().isEmpty() || haveAlikeMembers(a, b));
  }

  private static boolean haveAlikeMembers(Type a, Type b) {
    return memberNames(a).equals(memberNames(b))
        && IntStream.range(0, a.members().size()).allMatch(i -> areAlike(a.member(i), b.member(i)));
  }

  private static List<String> memberNames(Type type) {
    return type.members().stream().map(Field::name).toList();
  }
}

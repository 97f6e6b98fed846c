package dev.refract.schemas.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.Constraints;
import dev.refract.schemas.Field;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Type;
import dev.refract.schemas.Value;
import dev.refract.schemas.scan.NumberText;
import dev.refract.schemas.text.TextReader;
import dev.refract.schemas.text.TextWriter;
import dev.refract.schemas.text.Utf8;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One field's constraints on a value that is there, compiled. For one thread. */
public final class ConstraintCheck {
  private final Constraints constraints;
  private final @Nullable Value equalTo;
  private final @Nullable Value min;
  private final @Nullable Value max;
  private final @Nullable BoundedPattern pattern;
  private final boolean checksLength;
  private final ByteBuilder scratch = new ByteBuilder();

  private ConstraintCheck(Field field) {
    constraints = field.constraints();
    equalTo = constraints.equalTo() == null ? null : parse(constraints.equalTo(), field.type());
    min = bound(constraints.minValue(), field.type());
    max = bound(constraints.maxValue(), field.type());
    pattern = constraints.pattern() == null ? null : new BoundedPattern(constraints.pattern());
    checksLength = constraints.minLength() > 0 || constraints.maxLength() < Integer.MAX_VALUE;
  }

  /** Null for a field whose values are all acceptable. */
  static @Nullable ConstraintCheck of(Field field) {
    ConstraintCheck check = new ConstraintCheck(field);
    boolean any =
        check.equalTo != null
            || check.min != null
            || check.max != null
            || check.pattern != null
            || check.checksLength;
    return any ? check : null;
  }

  /** Reads a constraint's value as the field's type. */
  public static Value parse(String text, Type type) {
    Value value = new Value(type);
    byte[] bytes = text.getBytes(UTF_8);
    // A plain number is taken as it stands, whatever format the field has.
    if (type.kind().isNumber() && new NumberText().scan(bytes, 0, bytes.length)) {
      new TextReader().readJsonNumber(bytes, 0, bytes.length, value);
    } else {
      new TextReader().read(bytes, 0, bytes.length, value);
    }
    return value;
  }

  /** Reads a bound, which for a whole number may lie outside the field's own range. */
  public static @Nullable Value bound(@Nullable String text, Type type) {
    return text == null || text.isBlank()
        ? null
        : parse(
            text,
            type.kind().isWholeNumber() ? Type.of(Kind.LONG).withSpelling(type.spelling()) : type);
  }

  void check(Value value) {
    if (equalTo != null && compare(value, equalTo) != 0) {
      throw broken(value, "equals", constraints.equalTo());
    }
    // NaN compares above everything, but meets no bound.
    if (min != null && (compare(value, min) < 0 || isNaN(value))) {
      throw broken(value, "minValue", constraints.minValue());
    }
    if (max != null && compare(value, max) > 0) {
      throw broken(value, "maxValue", constraints.maxValue());
    }
    if (checksLength || pattern != null) {
      if (value.kind().isSlice()) {
        checkText(value, value.bytes(), value.offset(), value.end());
      } else {
        TextWriter.write(value, scratch.clear());
        checkText(value, scratch.array(), 0, scratch.length());
      }
    }
  }

  private void checkText(Value value, byte[] text, int from, int to) {
    if (checksLength) {
      boolean binary = value.kind() == Kind.BYTES || value.kind() == Kind.FIXED;
      int length = binary ? to - from : Utf8.countCodePoints(text, from, to);
      if (length < constraints.minLength() || length > constraints.maxLength()) {
        boolean tooShort = length < constraints.minLength();
        String name =
            constraints.minLength() == constraints.maxLength()
                ? "length"
                : tooShort ? "minLength" : "maxLength";
        throw broken(
            value,
            name,
            (tooShort ? constraints.minLength() : constraints.maxLength())
                + ", being "
                + length
                + " long");
      }
    }
    if (pattern != null && !pattern.matches(text, from, to)) {
      throw broken(value, "pattern", constraints.pattern());
    }
  }

  private static boolean isNaN(Value value) {
    return (value.kind() == Kind.DOUBLE && Double.isNaN(value.getDouble()))
        || (value.kind() == Kind.FLOAT && Float.isNaN(value.getFloat()));
  }

  /** Compares two values of one scalar type, with no difference between the two zeros. */
  public static int compare(Value a, Value b) {
    if (a.kind().isSlice()) {
      return Arrays.compareUnsigned(a.bytes(), a.offset(), a.end(), b.bytes(), b.offset(), b.end());
    }
    return switch (a.kind()) {
      case DOUBLE -> Double.compare(a.getDouble() + 0.0, b.getDouble() + 0.0);
      case FLOAT -> Float.compare(a.getFloat() + 0f, b.getFloat() + 0f);
      case DECIMAL -> a.getDecimal().compareTo(b.getDecimal());
      case INSTANT, LOCAL_DATE_TIME, LOCAL_DATE, LOCAL_TIME ->
          a.seconds() != b.seconds()
              ? Long.compare(a.seconds(), b.seconds())
              : Integer.compare(a.nanos(), b.nanos());
      default -> Long.compare(a.getLong(), b.getLong());
    };
  }

  private BadDataException broken(Value value, String constraint, @Nullable String limit) {
    if (value.kind().isNumber()) {
      TextWriter.writeStandard(value, scratch.clear());
    } else {
      TextWriter.write(value, scratch.clear());
    }
    return new BadDataException(
        "constraint",
        BadDataException.excerpt(scratch.array(), 0, scratch.length())
            + " breaks the constraint "
            + constraint
            + " "
            + limit,
        "fix the value, or relax " + constraint + " in the schema");
  }
}

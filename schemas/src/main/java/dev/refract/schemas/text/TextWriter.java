package dev.refract.schemas.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.DatePattern;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Limits;
import dev.refract.schemas.NumberPattern;
import dev.refract.schemas.Value;
import dev.refract.schemas.ValueFormat;
import dev.refract.schemas.scan.JsonCodec;
import dev.refract.schemas.scan.NumberText;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Base64;
import tools.jackson.core.io.NumberOutput;

/** Writes a value of any type as plain UTF-8 text: no quotes, and JSON for what is nested. */
public final class TextWriter {
  private static final byte[] TRUE = "true".getBytes(UTF_8);
  private static final byte[] FALSE = "false".getBytes(UTF_8);
  private static final int LONGEST_NUMBER = 48;

  private TextWriter() {}

  /** The text of a value that is not null. */
  public static String toString(Value value) {
    ByteBuilder text = new ByteBuilder();
    write(value, text);
    return text.toString();
  }

  /** The text that {@link #writeStandard} appends. */
  public static String toStandardString(Value value) {
    ByteBuilder text = new ByteBuilder();
    writeStandard(value, text);
    return text.toString();
  }

  /**
   * Appends the text of a value that is not null, in its type's format if it has one.
   *
   * @throws BadDataException if the format would round it
   */
  public static void write(Value value, ByteBuilder out) {
    ValueFormat format = value.type().spelling().format();
    if (format == null) {
      writeStandard(value, out);
    } else if (format instanceof NumberPattern pattern) {
      writeNumber(value, pattern, out);
    } else if (format instanceof ValueFormat.BooleanWords words) {
      out.append(value.getBoolean() ? words.yes() : words.no());
    } else {
      TimeWriter.write(value, (DatePattern) format, out);
    }
  }

  /** Appends a number or Boolean for JSON: in its format only if that gives a JSON number. */
  public static void writeLiteral(Value value, ByteBuilder out) {
    if (value.type().spelling().format() instanceof NumberPattern pattern && pattern.isPlain()) {
      writeNumber(value, pattern, out);
    } else if (value.kind() == Kind.BOOLEAN) {
      out.append(value.getBoolean() ? TRUE : FALSE);
    } else {
      writeStandard(value, out);
    }
  }

  /** Appends a value that is not null as if it had no format: digits, true, false or ISO 8601. */
  public static void writeStandard(Value value, ByteBuilder out) {
    if (value.hasText() && !value.kind().isNested()) {
      out.append(value);
      return;
    }
    switch (value.kind()) {
      case STRING, CHARACTER, JSON -> out.append(value);
      case BYTE, SHORT, INTEGER, LONG -> writeLong(value.getLong(), out);
      case DOUBLE ->
          out.setLength(
              NumberOutput.outputDouble(
                  value.getDouble(), out.reserve(LONGEST_NUMBER), out.length()));
      case FLOAT ->
          out.setLength(
              NumberOutput.outputFloat(
                  value.getFloat(), out.reserve(LONGEST_NUMBER), out.length()));
      case BOOLEAN -> out.append(value.getBoolean() ? TRUE : FALSE);
      case DECIMAL -> writeDecimal(value, out);
      case INSTANT, LOCAL_DATE_TIME, LOCAL_DATE, LOCAL_TIME -> TimeWriter.write(value, null, out);
      case BYTES, FIXED -> writeBase64(value, out);
      case ENUM -> out.append(value.type().symbols().get((int) value.getLong()));
      case UNION -> write(value.branch(), out);
      case RECORD, LIST, MAP, NULL -> JsonCodec.INSTANCE.write(value, out);
    }
  }

  private static void writeNumber(Value value, NumberPattern pattern, ByteBuilder out) {
    String standard = toStandardString(value);
    String text =
        standard.equals("NaN") || standard.endsWith("Infinity")
            ? standard
            : pattern.format(new BigDecimal(standard));
    if (text == null) {
      throw BadDataException.badValue(
          standard + " would be rounded by the format " + pattern,
          "fix the value, or give the field's \"format\" more decimal places");
    }
    out.append(text);
  }

  static void writeLong(long value, ByteBuilder out) {
    out.setLength(NumberOutput.outputLong(value, out.reserve(LONGEST_NUMBER), out.length()));
  }

  private static void writeDecimal(Value value, ByteBuilder out) {
    int scale = value.scale();
    if (value.isSmallDecimal() && scale > 0 && scale <= NumberText.LONG_DIGITS) {
      long one = NumberText.powerOfTen(scale);
      if (value.getLong() < 0) {
        out.append('-');
      }
      writeLong(Math.abs(value.getLong() / one), out);
      // The 1 that keeps the fraction's leading zeros becomes the point.
      int point = out.length();
      writeLong(one + Math.abs(value.getLong() % one), out);
      out.array()[point] = '.';
    } else if (Math.abs((long) scale) > Limits.DECIMAL_DIGITS) {
      // Only a binary file can hold one, and its zeros could fill the heap.
      out.append(value.getDecimal().toString());
    } else {
      out.append(value.getDecimal().toPlainString());
    }
  }

  private static void writeBase64(Value value, ByteBuilder out) {
    byte[] bytes = Arrays.copyOfRange(value.bytes(), value.offset(), value.end());
    out.append(Base64.getEncoder().encode(bytes));
  }
}

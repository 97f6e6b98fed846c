package dev.refract.schemas.text;

import static dev.refract.schemas.text.TextReader.refusal;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Limits;
import dev.refract.schemas.NumberPattern;
import dev.refract.schemas.Type;
import dev.refract.schemas.Value;
import dev.refract.schemas.scan.NumberText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.regex.Pattern;

/** Reads numbers, and refuses one that its type cannot hold exactly. For one thread. */
final class NumberReader {
  private static final Pattern GROUPED = Pattern.compile("[-+]?\\d[\\d.,' \u00a0\u202f]*\\d");
  private static final Pattern DECIMAL_COMMA =
      Pattern.compile("[-+]?[\\d.' \u00a0\u202f]*,\\d+(e[-+]?\\d+)?");

  private static final Pattern FORMATTED =
      Pattern.compile("[-(]?\\p{Sc}.*\\d.*|.*\\d ?[%)\\p{Sc}]");

  private final NumberText number = new NumberText();
  private final ByteBuilder scratch = new ByteBuilder();
  private final boolean decimalComma;

  NumberReader(boolean decimalComma) {
    this.decimalComma = decimalComma;
  }

  /** Reads text that may follow the type's format, or have a decimal comma. */
  void read(byte[] text, int from, int to, Value target) {
    if (target.type().spelling().format() instanceof NumberPattern pattern) {
      readFormatted(text, from, to, pattern, target);
    } else if (decimalComma) {
      ByteBuilder standard = withDecimalPoint(text, from, to, target);
      readStandard(standard.array(), 0, standard.length(), target);
    } else {
      readStandard(text, from, to, target);
    }
  }

  /** The text with its decimal comma as a point, in the target's own buffer. */
  static ByteBuilder withDecimalPoint(byte[] text, int from, int to, Value target) {
    ByteBuilder standard = target.storage();
    if (!NumberText.withDecimalPoint(text, from, to, standard)) {
      throw BadDataException.mismatch(
          BadDataException.excerpt(text, from, to - from),
          target.type() + " with a decimal comma and no thousands separators",
          "fix the value, leave out --decimal-comma, or give the field \"format\": \"#,##0.00\" in a schema.json");
    }
    return standard;
  }

  private void readFormatted(byte[] text, int from, int to, NumberPattern pattern, Value target) {
    boolean fits =
        pattern.toStandard(text, from, to, decimalComma, scratch.clear())
            && number.scan(scratch.array(), 0, scratch.length());
    if (fits && pattern.shift() > 0 && number.fitsDecimal()) {
      String shifted = new BigDecimal(scratch.toString()).movePointLeft(pattern.shift()).toString();
      scratch.clear().append(shifted);
    }
    if (fits) {
      // The value may point at its text, so that must outlast the scratch buffer.
      ByteBuilder kept = target.storage().append(scratch.array(), 0, scratch.length());
      readStandard(kept.array(), 0, kept.length(), target);
    } else if (!readNonFinite(text, from, to, target)) {
      throw BadDataException.mismatch(
          BadDataException.excerpt(text, from, to - from),
          target.type() + " as " + pattern + (decimalComma ? " with its marks swapped" : ""),
          "fix the value or the field's \"format\", or "
              + (decimalComma
                  ? "leave out --decimal-comma"
                  : "read numbers such as 1.299,99 with --decimal-comma"));
    }
  }

  /** Reads digits with an optional sign, point and exponent. */
  void readStandard(byte[] text, int from, int to, Value target) {
    Kind kind = target.kind();
    boolean asPrinted = false;
    if (!number.scan(text, from, to)) {
      if (!readNonFinite(text, from, to, target)) {
        throw notANumber(text, from, to, target);
      }
    } else if (kind.isWholeNumber()) {
      // A number fits if cutting it to the type's bits leaves it unchanged.
      int unused = Long.SIZE - bitsOf(kind);
      if (!number.fitsLong() || number.toLong() << unused >> unused != number.toLong()) {
        throw refusal(number.excerpt(), target, ": a whole number of " + bitsOf(kind) + " bits");
      }
      target.setLong(number.toLong());
      asPrinted = number.isPlainInteger() && number.isAsPrinted();
    } else if (kind == Kind.DOUBLE && number.fitsDouble()) {
      target.setDouble(number.toDouble());
      asPrinted = number.isPrintedAsDouble();
    } else if (kind == Kind.FLOAT && number.fitsFloat()) {
      target.setFloat(number.toFloat());
    } else if (kind == Kind.DECIMAL) {
      readDecimal(target);
      asPrinted = number.isAsPrinted() && target.scale() == number.fractionDigits();
    } else {
      throw wouldLoseDigits(target);
    }
    if (!target.type().annotation().isEmpty()) {
      checkUnsigned(target);
    }
    if (asPrinted) {
      target.setText(text, from, to - from);
    }
  }

  private void checkUnsigned(Value target) {
    String annotation = target.type().annotation();
    if (annotation.startsWith("uint")) {
      int bits = Integer.parseInt(annotation.substring("uint".length()));
      BigInteger value =
          target.kind() == Kind.DECIMAL
              ? target.getDecimal().toBigInteger()
              : BigInteger.valueOf(target.getLong());
      if (value.signum() < 0 || value.bitLength() > bits) {
        throw refusal(number.excerpt(), target, ": a number of " + bits + " bits with no sign");
      }
    }
  }

  private BadDataException wouldLoseDigits(Value target) {
    return BadDataException.badValue(
        number.excerpt() + " would lose digits as a " + target.type(),
        "declare the field as " + (target.kind() == Kind.FLOAT ? "Double or Decimal" : "Decimal"));
  }

  private static int bitsOf(Kind kind) {
    return kind == Kind.LONG ? 64 : kind == Kind.INTEGER ? 32 : kind == Kind.SHORT ? 16 : 8;
  }

  private void readDecimal(Value target) {
    if (!number.fitsDecimal()) {
      throw refusal(
          number.excerpt(), target, " within the limit of " + Limits.DECIMAL_DIGITS + " digits");
    }
    number.toDecimal(target);
    Type type = target.type();
    if (type.precision() == 0) {
      return;
    }
    if (target.scale() != type.scale()) {
      BigDecimal scaled = target.getDecimal().setScale(type.scale(), RoundingMode.DOWN);
      if (scaled.compareTo(target.getDecimal()) != 0) {
        throw refusal(number.excerpt(), target, "");
      }
      target.setDecimal(scaled);
    }
    if (number.wholeDigits() > type.precision() - type.scale()) {
      throw refusal(number.excerpt(), target, "");
    }
  }

  /** Reads NaN or an infinity, if the text is one and the target is a Double or a Float. */
  private static boolean readNonFinite(byte[] text, int from, int to, Value target) {
    double value;
    switch (lowerCaseStart(text, from, to)) {
      case "nan" -> value = Double.NaN;
      case "infinity", "+infinity", "inf" -> value = Double.POSITIVE_INFINITY;
      case "-infinity", "-inf" -> value = Double.NEGATIVE_INFINITY;
      default -> {
        return false;
      }
    }
    if (target.kind() == Kind.DOUBLE) {
      target.setDouble(value);
    } else if (target.kind() == Kind.FLOAT) {
      target.setFloat((float) value);
    } else {
      return false;
    }
    return true;
  }

  /** The problem with text that is no number, with advice if it looks like a formatted one. */
  private static BadDataException notANumber(byte[] text, int from, int to, Value target) {
    String found = BadDataException.excerpt(text, from, to - from);
    String word = lowerCaseStart(text, from, to);
    boolean grouped = GROUPED.matcher(word).matches();
    String detail =
        grouped ? " with no thousands separators, and a decimal point, not a decimal comma" : "";
    String resolution;
    if (DECIMAL_COMMA.matcher(word).matches()) {
      resolution =
          "fix the value, give the field \"format\": \"#,##0.00\" if it has thousands separators, and read decimal commas with --decimal-comma";
    } else if (grouped || FORMATTED.matcher(word).matches()) {
      resolution = "fix the value, or give the field a \"format\" such as \"$#,##0.00\"";
    } else {
      return refusal(found, target, "");
    }
    return BadDataException.mismatch(found, target.type() + detail, resolution);
  }

  private static String lowerCaseStart(byte[] text, int from, int to) {
    return new String(text, from, Math.min(to - from, 40), UTF_8).toLowerCase(Locale.ROOT);
  }
}

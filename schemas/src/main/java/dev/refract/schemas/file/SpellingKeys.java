package dev.refract.schemas.file;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.DatePattern;
import dev.refract.schemas.Kind;
import dev.refract.schemas.NumberPattern;
import dev.refract.schemas.Spelling;
import dev.refract.schemas.Type;
import dev.refract.schemas.ValueFormat;
import dev.refract.schemas.ValueFormat.BooleanWords;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Reads the keys that say how a field is spelt: format, epoch, trueValue and falseValue. */
record SpellingKeys(SchemaObject field, SchemaObject constraints) {
  static final Map<String, TimeUnit> EPOCHS =
      Map.of(
          "seconds", SECONDS, "millis", MILLISECONDS, "micros", MICROSECONDS, "nanos", NANOSECONDS);

  /** The type with its spelling. A Date's format also decides whether it is a day. */
  Type apply(Type type, ZoneId zone) {
    ValueFormat format =
        key("format")
            .filter(text -> !text.isEmpty() || type.kind().isTemporal())
            .flatMap(text -> field.attempt("format", () -> format(text, type)))
            .orElseGet(() -> type.isDate() ? DatePattern.implied() : null);
    TimeUnit epoch =
        key("epoch")
            .flatMap(text -> field.attempt("epoch", () -> epoch(text, type, format)))
            .orElse(null);
    String yes = word("trueValue", format instanceof BooleanWords words ? words.yes() : null);
    String no = word("falseValue", format instanceof BooleanWords words ? words.no() : null);
    if (yes != null && yes.equalsIgnoreCase(no)) {
      field.mistake("\"trueValue\" and \"falseValue\" are the same");
    }
    Type refined =
        type.isDate() && format instanceof DatePattern pattern
            ? Type.date(pattern.showsTime())
            : type;
    return refined.withSpelling(new Spelling(format, zone, yes, no, epoch));
  }

  /**
   * Apex's delimited schema has these among the constraints, and its fixed-width one beside them.
   */
  private Optional<String> key(String key) {
    Optional<String> beside = field.text(key);
    return constraints.text(key).or(() -> beside);
  }

  private @Nullable String word(String key, @Nullable String inFormat) {
    String word = key(key).orElse(inFormat);
    if (inFormat != null && !inFormat.equalsIgnoreCase(word)) {
      field.mistake("\"" + key + "\" is " + word + ", but the \"format\" says " + inFormat);
    }
    return word;
  }

  private static ValueFormat format(String text, Type type) {
    Kind kind = type.kind();
    if (kind.isNumber()) {
      return NumberPattern.compile(text);
    } else if (kind == Kind.BOOLEAN) {
      return BooleanWords.parse(text);
    } else if (!kind.isTemporal()) {
      throw new ConfigurationException(
          "a " + type + " has none; it is for dates, times, numbers and Booleans");
    }
    DatePattern pattern = DatePattern.compile(text);
    if ((pattern.showsZone() && !takesInstants(type))
        || (pattern.showsDate() && kind == Kind.LOCAL_TIME)) {
      throw new ConfigurationException(
          text + " shows a zone or a date that a " + type + " does not have");
    }
    return pattern;
  }

  private static TimeUnit epoch(String text, Type type, @Nullable ValueFormat format) {
    if (!takesInstants(type)) {
      throw new ConfigurationException("it is for a Date or a Timestamp, not a " + type);
    } else if (format instanceof DatePattern pattern && pattern.isAllDigits()) {
      throw new ConfigurationException(
          "a number could also be a date in the format "
              + pattern
              + "; give the format a separator");
    }
    TimeUnit unit = EPOCHS.get(text.toLowerCase(Locale.ROOT));
    if (unit == null) {
      throw new ConfigurationException(
          "found " + text + ", expected seconds, millis, micros or nanos");
    }
    return unit;
  }

  private static boolean takesInstants(Type type) {
    return type.kind() == Kind.INSTANT || type.isDate();
  }
}

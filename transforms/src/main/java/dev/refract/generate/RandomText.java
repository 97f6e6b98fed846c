package dev.refract.generate;

import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.Constraints;
import dev.refract.schemas.Kind;
import dev.refract.schemas.NumberPattern;
import dev.refract.schemas.Type;
import dev.refract.schemas.Value;
import dev.refract.schemas.check.ConstraintCheck;
import dev.refract.schemas.scan.UuidText;
import dev.refract.schemas.text.TextWriter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The text of plausible values of one scalar type, which nearly always lie within its bounds. */
final class RandomText {
  private static final int LONGEST = 1_000_000;
  private static final int USUAL_LENGTH = 4;
  private static final int SPARE_LENGTH = 8;
  private static final BigDecimal USUAL_SPAN = BigDecimal.valueOf(10_000);
  private static final BigDecimal TEN_YEARS = BigDecimal.valueOf(Duration.ofDays(3652).toSeconds());
  private static final BigDecimal YEAR_2020 = BigDecimal.valueOf(1_577_836_800);

  /** Bounds are where programs go wrong, so one value in this many is a bound itself. */
  private static final int BOUND_ODDS = 50;

  private final Type type;
  private final Constraints limits;
  private final List<String> bounds;
  private final BigDecimal low;
  private final BigDecimal span;
  private final int scale;

  RandomText(Type type, Constraints limits) {
    if (limits.minLength() > LONGEST) {
      throw new ConfigurationException("its length is past the limit of " + LONGEST);
    }
    this.type = type;
    this.limits = limits;
    bounds = Stream.of(limits.minValue(), limits.maxValue()).filter(Objects::nonNull).toList();
    boolean temporal = type.kind().isTemporal();
    BigDecimal min = numberOf(limits.minValue());
    BigDecimal max = numberOf(limits.maxValue());
    BigDecimal usualLow = temporal ? YEAR_2020 : BigDecimal.ZERO;
    BigDecimal usualSpan = temporal ? TEN_YEARS : USUAL_SPAN;
    BigDecimal defaultLow =
        max == null || max.compareTo(usualLow) > 0 ? usualLow : max.subtract(usualSpan);
    BigDecimal from = min != null ? min : defaultLow;
    BigDecimal to = max != null ? max : from.max(usualLow).add(usualSpan);
    BigDecimal largest = largestOf(type);
    low = largest == null ? from : from.max(largest.negate());
    span = (largest == null ? to : to.min(largest)).subtract(low);
    // Two decimal places, or more where the range is too narrow for those.
    int places = Math.max(2, span.scale() - span.precision() + 4);
    int held = type.kind().isWholeNumber() ? 0 : type.precision() > 0 ? type.scale() : places;
    scale =
        type.spelling().format() instanceof NumberPattern pattern
            ? Math.min(held, pattern.scale())
            : held;
  }

  /** Whether values of a kind are scalars that text can hold. */
  static boolean makes(Kind kind) {
    return !kind.isNested() && kind != Kind.UNION && kind != Kind.NULL;
  }

  /** A bound as a number, or as seconds since 1970; null for none, or one that is not finite. */
  private @Nullable BigDecimal numberOf(@Nullable String text) {
    Value bound = ConstraintCheck.bound(text, type);
    if (bound == null || bound.isNull()) {
      return null;
    }
    if (type.kind().isTemporal()) {
      return BigDecimal.valueOf(bound.seconds());
    }
    String number = TextWriter.toStandardString(bound);
    return number.endsWith("Infinity") || number.equals("NaN") ? null : new BigDecimal(number);
  }

  private static @Nullable BigDecimal largestOf(Type type) {
    if (type.annotation().equals("uint8")) {
      return BigDecimal.valueOf(255);
    }
    return switch (type.kind()) {
      case BYTE -> BigDecimal.valueOf(Byte.MAX_VALUE);
      case SHORT -> BigDecimal.valueOf(Short.MAX_VALUE);
      case INTEGER -> BigDecimal.valueOf(Integer.MAX_VALUE);
      case LONG -> BigDecimal.valueOf(Long.MAX_VALUE);
      case DECIMAL ->
          type.precision() == 0
              ? null
              : new BigDecimal(
                  BigInteger.TEN.pow(type.precision()).subtract(BigInteger.ONE), type.scale());
      default -> null;
    };
  }

  String next(RandomGenerator random) {
    if (!bounds.isEmpty() && random.nextInt(BOUND_ODDS) == 0) {
      return bounds.get(random.nextInt(bounds.size()));
    }
    return switch (type.kind()) {
      case BOOLEAN -> String.valueOf(random.nextBoolean());
      case CHARACTER -> Character.toString('A' + random.nextInt(26));
      case STRING ->
          type.annotation().equals(UuidText.ANNOTATION)
              ? uuid(random)
              : word(length(random), random);
      case JSON -> '"' + word(Math.max(0, length(random) - 2), random) + '"';
      case BYTES -> base64(length(random), random);
      case FIXED -> base64(type.size(), random);
      case ENUM ->
          type.symbols().isEmpty() ? "" : type.symbols().get(random.nextInt(type.symbols().size()));
      case INSTANT, LOCAL_DATE_TIME, LOCAL_DATE, LOCAL_TIME -> time(random);
      default -> number(random);
    };
  }

  /** A number by its count of digits, for a field whose length or pattern matters. */
  String digits(RandomGenerator random) {
    int length =
        random.nextInt(Math.max(1, limits.minLength() - 2), Math.max(1, length(random)) + 1);
    StringBuilder digits = new StringBuilder();
    random.ints(length, 0, 10).forEach(digits::append);
    return digits.toString();
  }

  private int length(RandomGenerator random) {
    int shortest =
        Math.max(
            limits.minLength(),
            Math.min(USUAL_LENGTH, limits.maxLength() - limits.maxLength() / 2));
    return shortest
        + random.nextInt(Math.max(0, Math.min(limits.maxLength() - shortest, SPARE_LENGTH)) + 1);
  }

  private BigDecimal inRange(RandomGenerator random) {
    return low.add(span.multiply(BigDecimal.valueOf(random.nextLong(1_000_000_000_000L), 12)));
  }

  private String number(RandomGenerator random) {
    BigDecimal number = inRange(random).setScale(scale, RoundingMode.HALF_UP);
    // No more digits than the type keeps.
    int digits = type.kind() == Kind.FLOAT ? 6 : type.kind() == Kind.DOUBLE ? 15 : 0;
    return number.round(new MathContext(digits)).toString();
  }

  /** Going through text drops whatever the field's format cannot show. */
  private String time(RandomGenerator random) {
    long seconds = inRange(random).longValue();
    long secondOfDay = Math.floorMod(seconds, Duration.ofDays(1).toSeconds());
    Value time = new Value(type);
    int nanos = type.unit() == TimeUnit.SECONDS ? 0 : random.nextInt(1000) * 1_000_000;
    time.setTime(type.kind() == Kind.LOCAL_TIME ? secondOfDay : seconds, nanos);
    return TextWriter.toString(time);
  }

  /** Consonants and vowels by turns, which is easier on the eye than any letters. */
  static String word(int length, RandomGenerator random) {
    char[] word = new char[length];
    for (int i = 0; i < length; i++) {
      String letters = i % 2 == 0 ? "bcdfghklmnprstvz" : "aeiou";
      word[i] = letters.charAt(random.nextInt(letters.length()));
    }
    return new String(word);
  }

  private static String uuid(RandomGenerator random) {
    long version4 = (random.nextLong() & ~0xF000L) | 0x4000L;
    return new UUID(version4, (random.nextLong() >>> 2) | Long.MIN_VALUE).toString();
  }

  private static String base64(int length, RandomGenerator random) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return Base64.getEncoder().encodeToString(bytes);
  }
}

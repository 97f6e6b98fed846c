package dev.refract.generate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.Constraints;
import dev.refract.schemas.Field;
import dev.refract.schemas.Kind;
import dev.refract.schemas.NumberPattern;
import dev.refract.schemas.Value;
import dev.refract.schemas.check.RecordCompleter;
import dev.refract.schemas.scan.NumberText;
import dev.refract.schemas.text.TextReader;
import dev.refract.schemas.text.TextWriter;
import dev.refract.schemas.text.Utf8;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Makes one field's values. It draws likely candidates, and keeps the first that passes the
 * readers' own check. So no combination of constraints can be overlooked.
 */
final class FieldGenerator {
  private static final int TRIES = 100;
  private static final int FIRST_TRIES = 20_000;
  private static final long FIRST_TRIES_CHARACTERS = 50_000_000;

  private final Field field;
  private final RandomValues values = new RandomValues();
  private final RandomText text;
  private final @Nullable PatternText pattern;
  private final RecordCompleter check;
  private final TextReader reader = new TextReader();
  private final NumberText number = new NumberText();
  private final ByteBuilder scratch = new ByteBuilder();

  /** Used when no candidate passes, so that a run never fails or hangs halfway. */
  private final Value knownGood;

  private long characters;

  FieldGenerator(Field declared) {
    Constraints limits = withinColumn(declared);
    field = new Field(declared.name(), declared.type(), null, null, limits, Map.of());
    text = new RandomText(field.type(), limits);
    pattern = limits.pattern() == null || limits.equalTo() != null ? null : new PatternText(limits);
    check = new RecordCompleter(List.of(field));
    knownGood = new Value(field.type());
    SplittableRandom random = new SplittableRandom(0);
    for (int attempt = 0; !draw(attempt, random, knownGood); attempt++) {
      if (attempt == FIRST_TRIES || characters > FIRST_TRIES_CHARACTERS) {
        throw new ConfigurationException(
            ("found no " + field.type() + " that meets all of its constraints in " + attempt)
                + " tries; check that they can hold together, or simplify them");
      }
    }
  }

  /** A fixed-width column's length limits its values too. */
  private static Constraints withinColumn(Field field) {
    Constraints limits = field.constraints();
    String width = field.settings().getOrDefault("length", "").strip();
    if (!width.matches("\\d{1,9}") || field.type().kind() == Kind.BOOLEAN) {
      return limits;
    }
    int characters = Integer.parseInt(width);
    int most = field.type().kind() == Kind.BYTES ? characters / 4 * 3 : characters;
    return new Constraints(
        limits.required(),
        limits.equalTo(),
        limits.pattern(),
        limits.minLength(),
        Math.min(limits.maxLength(), most),
        limits.minValue(),
        limits.maxValue());
  }

  void fill(SplittableRandom random, Value value) {
    for (int attempt = 0; attempt < TRIES; attempt++) {
      if (draw(attempt, random, value)) {
        return;
      }
    }
    value.setFrom(knownGood);
  }

  private boolean draw(int attempt, SplittableRandom random, Value value) {
    if (!RandomText.makes(value.kind())) {
      values.fill(value, random, 0);
      return true;
    }
    String candidate = candidate(attempt, random);
    characters += candidate.length();
    try {
      byte[] bytes = Utf8.bytesOf(candidate);
      if (value.kind().isNumber() && number.scan(bytes, 0, bytes.length)) {
        reader.readJsonNumber(bytes, 0, bytes.length, value);
      } else {
        reader.read(bytes, 0, bytes.length, value);
      }
      if (!value.isNull() && value.type().spelling().format() instanceof NumberPattern) {
        // This refuses a number that the format would round.
        TextWriter.write(value, scratch.clear());
      }
    } catch (BadDataException e) {
      return false;
    }
    return !value.isNull() && check.complete(0, value) == null;
  }

  private String candidate(int attempt, SplittableRandom random) {
    String equalTo = field.constraints().equalTo();
    Kind kind = field.type().kind();
    if (equalTo != null) {
      return equalTo;
    }
    // By turns, since either the pattern or the type's own limits may be the harder to meet.
    if (pattern != null && (attempt % 2 == 0 || kind == Kind.STRING)) {
      String matching = pattern.next(random);
      return kind == Kind.BYTES
          ? Base64.getEncoder().encodeToString(matching.getBytes(UTF_8))
          : matching;
    }
    return attempt % 2 == 1 && kind.isNumber() ? text.digits(random) : text.next(random);
  }
}

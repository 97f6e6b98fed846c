package dev.refract.generate;

import static java.util.Objects.requireNonNull;

import com.github.curiousoddman.rgxgen.RgxGen;
import com.github.curiousoddman.rgxgen.config.RgxGenOption;
import com.github.curiousoddman.rgxgen.config.RgxGenProperties;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.Constraints;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Text that is meant to match a field's pattern. Lookaround and the like may make it miss. */
final class PatternText {
  private static final int SPARE_REPEATS = 10;
  private static final Pattern HUGE_REPEAT = Pattern.compile("\\{(\\d*,)?\\d{7,}");

  /** Ignoring case and plain lookaround, which stand for no text and are left to the check. */
  private static final Pattern NO_TEXT =
      Pattern.compile("^\\(\\?i\\)|(?<!\\\\)\\(\\?<?[=!](?:[^()\\\\]|\\\\.)*+\\)");

  /** Java's names for ASCII classes, which the library does not know. */
  private static final Map<String, String> CLASSES =
      Map.of(
          "Lower", "a-z",
          "Upper", "A-Z",
          "Alpha", "a-zA-Z",
          "Digit", "0-9",
          "Alnum", "a-zA-Z0-9",
          "XDigit", "0-9a-fA-F");

  private static final Pattern CLASS_OR_ESCAPE =
      Pattern.compile("\\\\p\\{(\\w+)}|\\\\.|\\[|]", Pattern.DOTALL);

  private final RgxGen generator;

  PatternText(Constraints limits) {
    String pattern = requireNonNull(limits.pattern());
    if (HUGE_REPEAT.matcher(pattern).find()) {
      throw new ConfigurationException("the pattern repeats past the limit of 999999 times");
    }
    RgxGenProperties properties = new RgxGenProperties();
    RgxGenOption.INFINITE_PATTERN_REPETITION.setInProperties(
        properties,
        Math.max(1, Math.min(limits.maxLength(), limits.minLength() * 2 + SPARE_REPEATS)));
    try {
      generator =
          RgxGen.parse(properties, spellOutClasses(NO_TEXT.matcher(pattern).replaceAll("")));
      next(new SplittableRandom(0));
    } catch (RuntimeException e) {
      // The library has no one exception for what it does not understand.
      throw new ConfigurationException(
          ("cannot make text for the pattern " + pattern)
              + "; write it with plain classes, groups, alternatives and repeats",
          e);
    }
  }

  private static String spellOutClasses(String pattern) {
    StringBuilder plain = new StringBuilder();
    Matcher token = CLASS_OR_ESCAPE.matcher(pattern);
    boolean inClass = false;
    while (token.find()) {
      inClass = token.group().equals("[") || (inClass && !token.group().equals("]"));
      String range = token.group(1) == null ? null : CLASSES.get(token.group(1));
      token.appendReplacement(plain, range == null ? "$0" : inClass ? range : "[" + range + "]");
    }
    return token.appendTail(plain).toString();
  }

  String next(RandomGenerator random) {
    return generator.generate(random);
  }
}

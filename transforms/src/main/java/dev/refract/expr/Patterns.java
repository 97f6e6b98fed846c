package dev.refract.expr;

import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.Value;
import dev.refract.schemas.check.BoundedPattern;
import dev.refract.schemas.text.Utf8;

/** LIKE and regular expressions. */
final class Patterns {
  /** Equal to no byte. */
  private static final int NO_ESCAPE = 256;

  private Patterns() {}

  static Term like(Arguments args) {
    int escape = args.size() == 2 ? NO_ESCAPE : escape(args.constantText(2));
    return args.text(0)
        .combine(
            args.text(1),
            Types.BOOLEAN,
            (text, pattern, result) -> result.setBoolean(isLike(text, pattern, escape)));
  }

  private static int escape(String text) {
    if (text.length() != 1 || text.charAt(0) > Byte.MAX_VALUE) {
      throw new ConfigurationException("ESCAPE takes one ASCII character");
    }
    return text.charAt(0);
  }

  /** On a mismatch it backtracks only to the latest %, so no pattern takes exponential time. */
  private static boolean isLike(Value subject, Value like, int escape) {
    byte[] text = subject.bytes();
    byte[] pattern = like.bytes();
    int textEnd = Texts.end(subject);
    int patternEnd = Texts.end(like);
    int t = subject.offset();
    int p = like.offset();
    int retryText = -1;
    int retryPattern = -1;
    while (t < textEnd || p < patternEnd) {
      boolean escaped = p + 1 < patternEnd && pattern[p] == escape;
      int wanted = p == patternEnd ? NO_ESCAPE : pattern[escaped ? p + 1 : p];
      if (wanted == '%' && !escaped) {
        retryText = t;
        retryPattern = ++p;
        if (p == patternEnd) {
          return true;
        }
      } else if (t < textEnd && wanted == '_' && !escaped) {
        t = Utf8.skipCodePoints(text, t, textEnd, 1);
        p++;
      } else if (t < textEnd && wanted == text[t]) {
        t++;
        p += escaped ? 2 : 1;
      } else if (t < textEnd && retryText >= 0) {
        retryText = Utf8.skipCodePoints(text, retryText, textEnd, 1);
        t = retryText;
        p = retryPattern;
      } else {
        return false;
      }
    }
    return true;
  }

  /** A group of the first match, or empty text if there is none. */
  static Term extract(Arguments args) {
    BoundedPattern pattern = new BoundedPattern(args.constantText(1));
    int group = args.size() == 2 ? 0 : args.constantInt(2, 0, pattern.groupCount());
    return args.text(0)
        .map(
            Types.STRING,
            (text, result) -> {
              boolean found =
                  pattern.find(text.bytes(), text.offset(), Texts.end(text))
                      && pattern.start(group) >= 0;
              int from = found ? pattern.start(group) : 0;
              result.setSlice(text.bytes(), from, found ? pattern.end(group) - from : 0);
            });
  }
}

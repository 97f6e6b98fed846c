package dev.refract.schemas.infer;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Type;
import dev.refract.schemas.Value;
import dev.refract.schemas.text.TextReader;

/** Watches whether a column's text is ISO 8601. For one thread. */
final class TimeSurvey {
  private final TextReader reader = new TextReader();
  private final Value time = new Value(Type.of(Kind.INSTANT));

  /** The flags that some text adds to a shape. */
  int flagsOf(Shape column, byte[] text, int from, int to) {
    // Most columns fail at once, and after that a glance at each value is enough.
    if (column.has(Shape.NOT_TIME) && (column.has(Shape.TIME) || !startsLikeDate(text, from, to))) {
      return 0;
    }
    try {
      reader.read(text, from, to, time);
      return time.isNull() ? 0 : Shape.TIME;
    } catch (BadDataException e) {
      return Shape.NOT_TIME;
    }
  }

  private static boolean startsLikeDate(byte[] text, int from, int to) {
    return to - from >= "2000-01-01".length() && text[from + 4] == '-' && text[from + 7] == '-';
  }
}

package dev.refract.schemas.scan;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.Value;
import java.util.regex.Pattern;

/** The form of a string whose type is annotated as a UUID. */
public final class UuidText {
  public static final String ANNOTATION = "uuid";

  private static final Pattern FORM =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  private UuidText() {}

  /** Refuses a string that has just been read, if its type asks for a UUID and it is none. */
  public static void check(Value value) {
    String annotation = value.type().annotation();
    if (!annotation.isEmpty() && annotation.equals(ANNOTATION)) {
      of(value);
    }
  }

  /**
   * The text of a string.
   *
   * @throws BadDataException if it is no UUID
   */
  public static String of(Value value) {
    String text = value.getString();
    if (!FORM.matcher(text).matches()) {
      throw BadDataException.badValue(
          "found "
              + BadDataException.excerpt(value.bytes(), value.offset(), value.length())
              + ", expected a UUID such as 123e4567-e89b-12d3-a456-426614174000",
          "mend the value, or make the field a plain string");
    }
    return text;
  }
}

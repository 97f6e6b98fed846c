package dev.refract.schemas.scan;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.Value;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.UUID;
import java.util.regex.Pattern;

/** The form of a string whose type is annotated as a UUID. */
public final class UuidText {
  public static final String ANNOTATION = "uuid";
  public static final int BYTES = 16;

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
    return checked(value.getString());
  }

  /** Refuses what is no UUID, short groups too, which {@link UUID#fromString} would pad. */
  public static String checked(String text) {
    if (!FORM.matcher(text).matches()) {
      throw BadDataException.mismatch(
          BadDataException.excerpt(text),
          "a UUID such as 123e4567-e89b-12d3-a456-426614174000",
          "fix the value, or make the field a plain string");
    }
    return text;
  }

  /** Appends the 16 bytes that a string spells. */
  public static void pack(Value value, ByteBuilder out) {
    out.append(HexFormat.of().parseHex(of(value).replace("-", "")));
  }

  /** Makes a string of the 16 bytes at an index. */
  public static void unpack(byte[] bytes, int at, Value target) {
    ByteBuffer bits = ByteBuffer.wrap(bytes, at, BYTES);
    target.setString(new UUID(bits.getLong(), bits.getLong()).toString());
  }
}

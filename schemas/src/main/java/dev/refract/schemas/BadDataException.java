package dev.refract.schemas;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * What is wrong with one record or one of its values. The error policy decides what follows, so
 * this must never stand for an I/O fault or a bug. It has no stack trace, as inputs hold millions.
 */
public final class BadDataException extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final int LONGEST_EXCERPT = 80;

  private final String error;
  private final String reason;
  private final String resolution;
  private final @Nullable String field;

  /**
   * @param error a short, stable name for the kind of fault, such as {@code bad-value}
   * @param reason what was found and what was expected
   * @param resolution what the user can try
   */
  public BadDataException(String error, String reason, String resolution) {
    this(error, reason, resolution, null);
  }

  private BadDataException(String error, String reason, String resolution, @Nullable String field) {
    super(reason, null, false, false);
    this.error = error;
    this.reason = reason;
    this.resolution = resolution;
    this.field = field;
  }

  /** A value that its type cannot hold. */
  public static BadDataException badValue(String reason, String resolution) {
    return new BadDataException("bad-value", reason, resolution);
  }

  /**
   * A bad value, described as "found X, expected Y".
   *
   * @param found an {@linkplain #excerpt excerpt} of the value
   */
  public static BadDataException mismatch(String found, String expected, String resolution) {
    return badValue("found " + found + ", expected " + expected, resolution);
  }

  /** The same problem inside a field. Any field that it already names becomes that one's child. */
  public BadDataException inField(String name) {
    String path = field == null ? name : name + (field.startsWith("[") ? "" : ".") + field;
    return new BadDataException(error, reason, resolution, path);
  }

  /** Quotes the start of a value for a message, with nothing in it that a terminal would obey. */
  public static String excerpt(byte[] bytes, int offset, int length) {
    String text = new String(bytes, offset, Math.min(length, LONGEST_EXCERPT), UTF_8);
    return '"' + printable(text) + (length > LONGEST_EXCERPT ? "...\"" : "\"");
  }

  public static String excerpt(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return excerpt(bytes, 0, bytes.length);
  }

  /** Replaces control characters with escapes. */
  public static String printable(String text) {
    StringBuilder shown = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Character.isISOControl(c)) {
        shown.append("\\x").append(HexFormat.of().toHexDigits((byte) c));
      } else {
        shown.append(c);
      }
    }
    return shown.toString();
  }

  /** The message for a user: where the problem is, what it is, and what to try. */
  public String describe(String where) {
    return where
        + (field == null ? "" : ", field " + printable(field))
        + ": "
        + reason
        + "\n  Try: "
        + resolution
        + ".";
  }

  public String error() {
    return error;
  }

  public String reason() {
    return reason;
  }

  public String resolution() {
    return resolution;
  }

  public @Nullable String field() {
    return field;
  }
}

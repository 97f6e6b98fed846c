package dev.refract.schemas;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A date pattern in which every field has a fixed place, such as {@code dd/MM/yyyy HH:mm} or an
 * access log's. It is read and written in place: DateTimeFormatter slows a whole job by a third.
 */
public final class DateLayout {
  // The indexes of a parts array. The offset is in seconds.
  public static final int YEAR = 0;
  public static final int MONTH = 1;
  public static final int DAY = 2;
  public static final int HOUR = 3;
  public static final int MINUTE = 4;
  public static final int SECOND = 5;
  public static final int NANO = 6;
  public static final int OFFSET = 7;

  /** The parts before the offset, in java.time's terms. */
  static final List<ChronoField> FIELDS =
      List.of(
          ChronoField.YEAR,
          ChronoField.MONTH_OF_YEAR,
          ChronoField.DAY_OF_MONTH,
          ChronoField.HOUR_OF_DAY,
          ChronoField.MINUTE_OF_HOUR,
          ChronoField.SECOND_OF_MINUTE,
          ChronoField.NANO_OF_SECOND);

  /** The token of each part, and then that of a month's name. */
  private static final List<String> TOKENS =
      List.of("yyyy", "MM", "dd", "HH", "mm", "ss", "SSS", "Z", "MMM");

  private static final int MONTH_NAME = 8;
  private static final byte[] MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec".getBytes(UTF_8);

  /** The fixed text, with 0 for each digit and 1 for a sign or a letter of a month. */
  private final byte[] template;

  /** Where each token starts, or -1. */
  private final int[] starts;

  private DateLayout(byte[] template, int[] starts) {
    this.template = template;
    this.starts = starts;
  }

  static @Nullable DateLayout of(List<String> tokens) {
    StringBuilder template = new StringBuilder();
    int[] starts = new int[TOKENS.size()];
    Arrays.fill(starts, -1);
    for (String token : tokens) {
      int field = TOKENS.indexOf(token);
      if (field >= 0 && starts[field] < 0) {
        starts[field] = template.length();
        template.append(
            field == OFFSET
                ? "\1\0\0\0\0"
                : (field == MONTH_NAME ? "\1" : "\0").repeat(token.length()));
      } else if (token.matches("[-/.,:_ ]|'\\w+'")) {
        template.append(token.replace("'", ""));
      } else {
        return null;
      }
    }
    return starts[MONTH] >= 0 && starts[MONTH_NAME] >= 0
        ? null
        : new DateLayout(template.toString().getBytes(UTF_8), starts);
  }

  /** Sets the parts that the pattern has, if the text fits it exactly. */
  public boolean read(byte[] text, int from, int to, int[] parts) {
    if (to - from != template.length) {
      return false;
    }
    for (int i = 0; i < template.length; i++) {
      byte b = text[from + i];
      if (template[i] == 0 ? b < '0' || b > '9' : b != template[i] && template[i] != 1) {
        return false;
      }
    }
    for (int field = YEAR; field <= NANO; field++) {
      if (starts[field] >= 0) {
        parts[field] =
            digits(text, from + starts[field], widthOf(field)) * (field == NANO ? 1_000_000 : 1);
      }
    }
    return (!hasOffset() || readOffset(text, from + starts[OFFSET], parts))
        && (starts[MONTH_NAME] < 0 || readMonth(text, from + starts[MONTH_NAME], parts));
  }

  public boolean hasOffset() {
    return starts[OFFSET] >= 0;
  }

  private static boolean readOffset(byte[] text, int at, int[] parts) {
    int minutes = digits(text, at + 3, 2);
    parts[OFFSET] = (text[at] == '-' ? -60 : 60) * (digits(text, at + 1, 2) * 60 + minutes);
    return minutes < 60 && (text[at] == '+' || text[at] == '-');
  }

  private static boolean readMonth(byte[] text, int at, int[] parts) {
    for (int i = 0; i < MONTHS.length; i += 3) {
      if (text[at] == MONTHS[i] && text[at + 1] == MONTHS[i + 1] && text[at + 2] == MONTHS[i + 2]) {
        parts[MONTH] = i / 3 + 1;
        return true;
      }
    }
    return false;
  }

  private static int digits(byte[] text, int at, int width) {
    int value = 0;
    for (int i = at; i < at + width; i++) {
      value = value * 10 + text[i] - '0';
    }
    return value;
  }

  /** Appends a time of the years 0 to 9999, whose offset is a whole number of minutes. */
  public void write(ByteBuilder out, int... parts) {
    int start = out.length();
    byte[] text = out.append(template).array();
    for (int field = YEAR; field <= NANO; field++) {
      if (starts[field] >= 0) {
        putDigits(
            field == NANO ? parts[field] / 1_000_000 : parts[field],
            text,
            start + starts[field],
            widthOf(field));
      }
    }
    if (starts[MONTH_NAME] >= 0) {
      System.arraycopy(MONTHS, 3 * (parts[MONTH] - 1), text, start + starts[MONTH_NAME], 3);
    }
    if (hasOffset()) {
      int minutes = Math.abs(parts[OFFSET]) / 60;
      text[start + starts[OFFSET]] = (byte) (parts[OFFSET] < 0 ? '-' : '+');
      putDigits(minutes / 60 * 100 + minutes % 60, text, start + starts[OFFSET] + 1, 4);
    }
  }

  private static void putDigits(int value, byte[] text, int at, int width) {
    for (int i = at + width - 1, rest = value; i >= at; i--, rest /= 10) {
      text[i] = (byte) ('0' + rest % 10);
    }
  }

  private static int widthOf(int field) {
    return field == YEAR ? 4 : field == NANO ? 3 : 2;
  }
}

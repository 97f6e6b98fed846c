package dev.refract.schemas.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.refract.schemas.text.DatePattern.Piece;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Takes the text of a date or time apart. Whether the parts make a real date is not its concern.
 */
final class TimeScanner {
  static final List<String> MONTHS =
      List.of(
          "January",
          "February",
          "March",
          "April",
          "May",
          "June",
          "July",
          "August",
          "September",
          "October",
          "November",
          "December");
  static final List<String> WEEKDAYS =
      List.of("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday");
  static final List<String> HALF_DAYS = List.of("AM", "PM");
  // RFC 2822's abbreviations. Others, such as IST, each name several zones.
  private static final Map<String, Integer> ZONE_HOURS =
      Map.of(
          "EST", -5, "EDT", -4, "CST", -6, "CDT", -5, "MST", -7, "MDT", -6, "PST", -8, "PDT", -7);

  int year;
  int month;
  int day;
  int dayOfYear;
  int weekday;
  int hour;
  int minute;
  int second;
  int nano;
  @Nullable ZoneId zone;

  private byte[] text = {};
  private int at;
  private int end;
  private boolean failed;

  private void reset(byte[] bytes, int from, int to) {
    if (text != bytes) {
      text = bytes;
    }
    at = from;
    end = to;
    failed = false;
    year = 1970;
    month = day = 1;
    dayOfYear = -1;
    weekday = hour = minute = second = nano = 0;
    zone = null;
  }

  /** Takes a date with an optional time and offset or, without {@code withDate}, a time alone. */
  boolean scanIso(byte[] bytes, int from, int to, boolean withDate) {
    reset(bytes, from, to);
    if (withDate) {
      year = skip('-') ? -digits(4, 9) : skip('+') ? digits(4, 9) : 100 * pair() + pair();
      month = pairAfter('-');
      day = pairAfter('-');
      if (failed || !(skip('T') || skip(' ') || skip('t'))) {
        return !failed && at == end;
      }
    }
    hour = pair();
    minute = pairAfter(':');
    if (skip(':')) {
      second = pair();
      if (skip('.') || skip(',')) {
        fraction(1, 9);
      }
    }
    if (at < end) {
      skip(' ');
      zone();
    }
    return !failed && at == end;
  }

  boolean scan(byte[] bytes, int from, int to, DatePattern pattern) {
    reset(bytes, from, to);
    Piece[] pieces = pattern.pieces;
    int afternoon = -1;
    for (int i = 0; i < pieces.length && !failed; i++) {
      Piece piece = pieces[i];
      // Between separators 1/2 is as good as 01/02, but numbers that touch need their full width.
      boolean touching =
          (i + 1 < pieces.length && pieces[i + 1].isNumeric())
              || (i > 0 && pieces[i - 1].isNumeric());
      int least = touching ? piece.width() : 1;
      int most = Math.max(piece.width(), 2);
      switch (piece.letter()) {
        case 'y' -> year = piece.width() == 2 ? 1969 + (pair() + 31) % 100 : 100 * pair() + pair();
        case 'M' -> month = piece.isNumeric() ? digits(least, most) : name(MONTHS) + 1;
        case 'd' -> day = digits(least, most);
        case 'D' -> dayOfYear = digits(least, 3);
        case 'E' -> weekday = name(WEEKDAYS) + 1;
        case 'H', 'h', 'K' -> hour = digits(least, most);
        case 'k' -> {
          hour = digits(least, most);
          hour = hour == 24 ? 0 : hour;
        }
        case 'm' -> minute = digits(least, most);
        case 's' -> second = digits(least, most);
        case 'S' -> fraction(least, touching ? least : 9);
        case 'a' -> afternoon = name(HALF_DAYS);
        case '\0' -> literal(piece.literal());
        default -> zone();
      }
    }
    if (afternoon >= 0) {
      failed |= hour > 12 && afternoon == 0;
      hour = hour > 12 ? hour : hour % 12 + 12 * afternoon;
    }
    return !failed && at == end;
  }

  private boolean skip(char expected) {
    if (at < end && text[at] == expected) {
      at++;
      return true;
    }
    return false;
  }

  private void literal(byte[] expected) {
    for (byte b : expected) {
      failed |= at == end || text[at++] != b;
      while (b == ' ' && expected.length == 1 && at < end && text[at] == ' ') {
        at++;
      }
    }
  }

  private int pairAfter(char separator) {
    failed |= !skip(separator);
    return pair();
  }

  private int pair() {
    if (end - at < 2) {
      failed = true;
      return 0;
    }
    int tens = text[at] - '0';
    int ones = text[at + 1] - '0';
    at += 2;
    failed |= (tens | ones | (9 - tens) | (9 - ones)) < 0;
    return 10 * tens + ones;
  }

  private int digits(int least, int most) {
    int start = at;
    int limit = Math.min(end, start + most);
    int value = 0;
    int i = start;
    for (; i < limit && text[i] >= '0' && text[i] <= '9'; i++) {
      value = value * 10 + text[i] - '0';
    }
    at = i;
    failed |= i - start < least;
    return value;
  }

  private void fraction(int least, int most) {
    int start = at;
    nano = digits(least, most);
    for (int i = at - start; i < 9; i++) {
      nano *= 10;
    }
  }

  /** The position of a name, written in full or as its first three letters, in any case. */
  private int name(List<String> names) {
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      int same = 0;
      while (same < name.length()
          && at + same < end
          && (text[at + same] | 0x20) == (name.charAt(same) | 0x20)) {
        same++;
      }
      if (same == name.length() || same >= 3) {
        at += same;
        return i;
      }
    }
    failed = true;
    return 0;
  }

  private void zone() {
    try {
      if (at + 1 == end && (skip('Z') || skip('z'))) {
        zone = ZoneOffset.UTC;
      } else if (at < end && (text[at] == '+' || text[at] == '-')) {
        offset();
      } else {
        zoneName();
      }
    } catch (DateTimeException e) {
      failed = true;
    }
  }

  private void offset() {
    int sign = text[at++] == '-' ? -1 : 1;
    int hours = pair();
    int minutes = skip(':') || (at < end && Character.isDigit(text[at])) ? pair() : 0;
    int seconds = skip(':') ? pair() : 0;
    zone = ZoneOffset.ofHoursMinutesSeconds(sign * hours, sign * minutes, sign * seconds);
  }

  private void zoneName() {
    int start = at;
    while (at < end && (Character.isLetterOrDigit(text[at]) || "/_+-:".indexOf(text[at]) >= 0)) {
      at++;
    }
    String name = new String(text, start, at - start, ISO_8859_1);
    Integer hours = ZONE_HOURS.get(name);
    zone = hours != null ? ZoneOffset.ofHours(hours) : ZoneId.of(name).normalized();
  }
}

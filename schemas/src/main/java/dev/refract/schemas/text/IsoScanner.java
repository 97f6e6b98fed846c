package dev.refract.schemas.text;

import static dev.refract.schemas.DateLayout.DAY;
import static dev.refract.schemas.DateLayout.HOUR;
import static dev.refract.schemas.DateLayout.MINUTE;
import static dev.refract.schemas.DateLayout.MONTH;
import static dev.refract.schemas.DateLayout.NANO;
import static dev.refract.schemas.DateLayout.OFFSET;
import static dev.refract.schemas.DateLayout.SECOND;
import static dev.refract.schemas.DateLayout.YEAR;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.refract.schemas.DatePattern;
import dev.refract.schemas.scan.NumberText;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Splits ISO 8601 into parts, many times faster than java.time. It does not check the parts. */
final class IsoScanner {
  final int[] parts = new int[OFFSET + 1];

  @Nullable ZoneId zone;

  private byte[] text = {};
  private int at;
  private int end;
  private boolean failed;

  /** Starts again from 1970-01-01T00:00, with no zone. */
  int[] reset() {
    parts[YEAR] = 1970;
    parts[MONTH] = parts[DAY] = 1;
    parts[HOUR] = parts[MINUTE] = parts[SECOND] = parts[NANO] = 0;
    zone = null;
    return parts;
  }

  /** Takes a date with an optional time and offset or, without {@code withDate}, a time alone. */
  boolean scan(byte[] bytes, int from, int to, boolean withDate) {
    if (text != bytes) {
      text = bytes;
    }
    at = from;
    end = to;
    failed = false;
    reset();
    if (withDate) {
      parts[YEAR] = skip('-') ? -digits(4) : skip('+') ? digits(4) : 100 * pair() + pair();
      parts[MONTH] = pairAfter('-');
      parts[DAY] = pairAfter('-');
      if (failed || !(skip('T') || skip(' ') || skip('t'))) {
        return !failed && at == end;
      }
    }
    parts[HOUR] = pair();
    parts[MINUTE] = pairAfter(':');
    if (skip(':')) {
      parts[SECOND] = pair();
      if (skip('.') || skip(',')) {
        int start = at;
        parts[NANO] = digits(1) * (int) NumberText.powerOfTen(9 - (at - start));
      }
    }
    if (at < end && !failed) {
      skip(' ');
      zone();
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

  private int digits(int least) {
    int start = at;
    int limit = Math.min(end, start + 9);
    int value = 0;
    int i = start;
    for (; i < limit && text[i] >= '0' && text[i] <= '9'; i++) {
      value = value * 10 + text[i] - '0';
    }
    at = i;
    failed |= i - start < least;
    return value;
  }

  private void zone() {
    try {
      if (at + 1 == end && (skip('Z') || skip('z'))) {
        zone = ZoneOffset.UTC;
      } else if (at < end && (text[at] == '+' || text[at] == '-')) {
        offset();
      } else {
        zone = DatePattern.zoneNamed(new String(text, at, end - at, ISO_8859_1));
        at = end;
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
}

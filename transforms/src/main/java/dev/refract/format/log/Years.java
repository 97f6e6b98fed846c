package dev.refract.format.log;

import dev.refract.format.FormatOptions;
import dev.refract.format.Input;
import dev.refract.format.InputWindow;
import dev.refract.format.LineReader;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.text.Words;
import java.io.IOException;
import java.util.List;

/** Gives RFC 3164's times the year that they lack, from the option {@code year} and their order. */
final class Years {
  static final List<String> MONTHS =
      List.of("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec");

  private static final int UNKNOWN = -1;
  private static final int NAME_LENGTH = 3;
  private static final int HALF_A_YEAR = 6;

  private final int first;
  private int year;
  private int lastMonth;
  private int lastDay;

  Years(FormatOptions options) {
    first = options.get(LogOptions.YEAR).orElse(UNKNOWN);
    restart();
  }

  /** Whether two lines of a file start with months far enough apart for the year to change. */
  static boolean mayChange(Input input, FormatOptions options) throws IOException {
    int earliest = MONTHS.size();
    int latest = 1;
    try (InputWindow window = new InputWindow(input, 0, options.maxRecordSize())) {
      LineReader line = new LineReader(window, options.maxRecordSize());
      while (latest - earliest < HALF_A_YEAR && line.next()) {
        byte[] text = line.bytes();
        boolean hasPriority = line.start() < line.end() && text[line.start()] == '<';
        int time =
            hasPriority ? Words.indexOf(text, line.start(), line.end(), '>') + 1 : line.start();
        int month = monthAt(text, time, line.end());
        if (month > 0) {
          earliest = Math.min(earliest, month);
          latest = Math.max(latest, month);
        }
      }
    }
    return latest - earliest >= HALF_A_YEAR;
  }

  void restart() {
    year = first;
    lastMonth = 0;
  }

  /** Passes times such as {@code Jan 1 10:00:00} on in ISO 8601, and those in it as they are. */
  Grammar.Decoder addYear(Grammar.Decoder next) {
    ByteBuilder iso = new ByteBuilder();
    return (text, from, to) -> {
      if (Character.isDigit(text[from])) {
        next.read(text, from, to);
        return;
      }
      if (first == UNKNOWN) {
        // Not a bad record: under --on-error ignore, a forgotten option would drop the whole file.
        throw new ConfigurationException(
            "the syslog time "
                + BadDataException.excerpt(text, from, to - from)
                + " has no year; give that of the file's first record, as in --year 2023");
      }
      int clock = Words.indexOf(text, from, to, ':') - 2;
      int month = monthAt(text, from, to);
      int day = (text[clock - 3] == ' ' ? 0 : text[clock - 3] - '0') * 10 + text[clock - 2] - '0';
      advance(month, day);
      appendTwoDigits(year / 100, iso.clear());
      appendTwoDigits(year % 100, iso);
      appendTwoDigits(month, iso.append('-'));
      appendTwoDigits(day, iso.append('-'));
      iso.append('T').append(text, clock, to - clock);
      next.read(iso.array(), 0, iso.length());
    };
  }

  private void advance(int month, int day) {
    if (lastMonth - month >= HALF_A_YEAR) {
      year++;
    } else if (lastMonth == 1 && month == 12 && (year > first || (lastDay == 1 && day == 31))) {
      // Logged late, or by a host whose zone is still in the old year.
      year--;
    }
    lastMonth = month;
    lastDay = day;
  }

  /** The month, from 1, that some text starts with; 0 if there is none. */
  private static int monthAt(byte[] text, int from, int to) {
    for (int i = 0; i < MONTHS.size() && to - from >= NAME_LENGTH; i++) {
      if (isAt(MONTHS.get(i), text, from)) {
        return i + 1;
      }
    }
    return 0;
  }

  private static boolean isAt(String name, byte[] text, int at) {
    for (int i = 0; i < NAME_LENGTH; i++) {
      if ((text[at + i] | 0x20) != (name.charAt(i) | 0x20)) {
        return false;
      }
    }
    return true;
  }

  private static void appendTwoDigits(int value, ByteBuilder out) {
    out.append('0' + value / 10).append('0' + value % 10);
  }
}

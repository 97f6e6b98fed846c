package dev.refract.schemas.text;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.DateLayout;
import dev.refract.schemas.DatePattern;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Spelling;
import dev.refract.schemas.Value;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import org.jspecify.annotations.Nullable;

/** Writes dates and times in a type's own pattern or in ISO 8601. */
final class TimeWriter {
  private TimeWriter() {}

  static void write(Value value, @Nullable DatePattern pattern, ByteBuilder out) {
    try {
      Spelling spelling = value.type().spelling();
      ZoneOffset offset =
          value.kind() == Kind.INSTANT
              ? offsetAt(value.seconds(), spelling.zone())
              : ZoneOffset.UTC;
      long local = value.seconds() + offset.getTotalSeconds();
      LocalDate date = LocalDate.ofEpochDay(Math.floorDiv(local, TimeReader.SECONDS_PER_DAY));
      int secondOfDay = Math.floorMod(local, TimeReader.SECONDS_PER_DAY);
      if (value.kind() == Kind.LOCAL_TIME && local != secondOfDay) {
        throw new DateTimeException("it is not within a day");
      }
      if (pattern == null) {
        writeIso(value, date, secondOfDay, offset, out);
        return;
      }
      DateLayout layout = pattern.layout();
      if (layout != null
          && date.getYear() >= 0
          && date.getYear() <= 9999
          && offset.getTotalSeconds() % 60 == 0
          && (value.kind() == Kind.INSTANT || !layout.hasOffset())) {
        layout.write(
            out,
            date.getYear(),
            date.getMonthValue(),
            date.getDayOfMonth(),
            secondOfDay / 3600,
            secondOfDay / 60 % 60,
            secondOfDay % 60,
            value.nanos(),
            offset.getTotalSeconds());
      } else {
        LocalDateTime time = LocalDateTime.ofEpochSecond(local, value.nanos(), ZoneOffset.UTC);
        ZoneId zone =
            value.kind() == Kind.INSTANT || value.type().isDate() ? spelling.zone() : offset;
        out.append(pattern.format(ZonedDateTime.ofLocal(time, zone, offset)));
      }
    } catch (DateTimeException e) {
      throw BadDataException.badValue(
          "the "
              + value.type()
              + " of "
              + value.seconds()
              + " seconds cannot be written as text: "
              + e.getMessage(),
          "fix the value, or write a binary format");
    }
  }

  private static ZoneOffset offsetAt(long seconds, ZoneId zone) {
    return zone instanceof ZoneOffset fixed
        ? fixed
        : zone.getRules().getOffset(Instant.ofEpochSecond(seconds));
  }

  private static void writeIso(
      Value value, LocalDate date, int secondOfDay, ZoneOffset offset, ByteBuilder out) {
    Kind kind = value.kind();
    if (kind != Kind.LOCAL_TIME) {
      year(date.getYear(), out);
      pair(date.getMonthValue(), out.append('-'));
      pair(date.getDayOfMonth(), out.append('-'));
      if (kind == Kind.LOCAL_DATE) {
        return;
      }
      out.append('T');
    }
    pair(secondOfDay / 3600, out);
    pair(secondOfDay / 60 % 60, out.append(':'));
    pair(secondOfDay % 60, out.append(':'));
    if (value.nanos() != 0) {
      fraction(value.nanos(), out.append('.'));
    }
    if (kind == Kind.INSTANT && offset.getTotalSeconds() == 0) {
      out.append('Z');
    } else if (kind == Kind.INSTANT) {
      out.append(offset.getId());
    }
  }

  private static void year(int year, ByteBuilder out) {
    if (year < 0 || year > 9999) {
      padded(Math.abs(year), 4, out.append(year < 0 ? '-' : '+'));
    } else {
      pair(year / 100, out);
      pair(year % 100, out);
    }
  }

  private static void fraction(int nanos, ByteBuilder out) {
    if (nanos % 1_000_000 == 0) {
      padded(nanos / 1_000_000, 3, out);
    } else if (nanos % 1000 == 0) {
      padded(nanos / 1000, 6, out);
    } else {
      padded(nanos, 9, out);
    }
  }

  private static void pair(int value, ByteBuilder out) {
    byte[] target = out.reserve(2);
    int at = out.length();
    target[at] = (byte) ('0' + value / 10);
    target[at + 1] = (byte) ('0' + value % 10);
    out.setLength(at + 2);
  }

  private static void padded(int value, int width, ByteBuilder out) {
    for (int i = 1, bound = 10; i < width; i++, bound *= 10) {
      if (value < bound) {
        out.append('0');
      }
    }
    TextWriter.writeLong(value, out);
  }
}

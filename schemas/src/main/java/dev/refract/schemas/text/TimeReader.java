package dev.refract.schemas.text;

import static dev.refract.schemas.DateLayout.DAY;
import static dev.refract.schemas.DateLayout.HOUR;
import static dev.refract.schemas.DateLayout.MINUTE;
import static dev.refract.schemas.DateLayout.MONTH;
import static dev.refract.schemas.DateLayout.NANO;
import static dev.refract.schemas.DateLayout.OFFSET;
import static dev.refract.schemas.DateLayout.SECOND;
import static dev.refract.schemas.DateLayout.YEAR;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.DateLayout;
import dev.refract.schemas.DatePattern;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Type;
import dev.refract.schemas.Value;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Reads dates and times in a type's own pattern or in ISO 8601. For one thread. */
final class TimeReader {
  static final int SECONDS_PER_DAY = 86_400;

  private final IsoScanner scanner = new IsoScanner();
  private final EpochReader epochs = new EpochReader();

  /** Reads a number as a count since 1970, if that is what it means for the target's type. */
  boolean readNumber(byte[] text, int from, int to, Value target) {
    if (!epochs.read(text, from, to, target)) {
      return false;
    }
    toDay(target);
    checkUnit(target);
    return true;
  }

  void read(byte[] text, int from, int to, Value target) {
    Type type = target.type();
    if (type.spelling().epoch() != null && readNumber(text, from, to, target)) {
      return;
    }
    DatePattern pattern = type.spelling().datePattern();
    boolean withDate = type.kind() != Kind.LOCAL_TIME;
    // ISO 8601 goes first where it can, since DateTimeFormatter is slow to refuse text.
    boolean isoFirst = pattern == null || !pattern.conflictsWithIso();
    boolean byPattern = false;
    try {
      boolean scanned = isoFirst && scanner.scan(text, from, to, withDate);
      if (!scanned && pattern != null) {
        // Set first, since the scan throws for a date that does not exist.
        byPattern = true;
        scanned = scan(text, from, to, pattern);
        byPattern = scanned;
      }
      if (!scanned && (isoFirst || !scanner.scan(text, from, to, withDate))) {
        throw unreadable(BadDataException.excerpt(text, from, to - from), type);
      }
      set(target, byPattern);
    } catch (DateTimeException e) {
      throw invalid(
          BadDataException.excerpt(text, from, to - from), type, byPattern ? pattern : null, e);
    }
    checkUnit(target);
  }

  /** Whether the text follows the pattern. If so, the scanner holds its parts. */
  private boolean scan(byte[] text, int from, int to, DatePattern pattern) {
    int[] parts = scanner.reset();
    DateLayout layout = pattern.layout();
    if (layout != null && layout.read(text, from, to, parts)) {
      scanner.zone = layout.hasOffset() ? ZoneOffset.ofTotalSeconds(parts[OFFSET]) : null;
      return true;
    }
    String written = new String(text, from, to - from, UTF_8);
    // ISO 8601 is still to be tried, and an exception for each such value would be slow.
    if (pattern.conflictsWithIso() && !pattern.hasFormOf(written)) {
      return false;
    }
    try {
      TemporalAccessor parsed = pattern.parse(written);
      DatePattern.copyParts(parsed, parts);
      ZoneOffset offset = parsed.query(TemporalQueries.offset());
      scanner.zone = offset != null ? offset : parsed.query(TemporalQueries.zoneId());
      return true;
    } catch (DateTimeParseException e) {
      // With a cause, the text has the right form but names a date that does not exist.
      if (e.getCause() != null) {
        throw e;
      }
      return false;
    }
  }

  private void set(Value target, boolean byPattern) {
    Type type = target.type();
    int[] parts = scanner.parts;
    int secondOfDay = LocalTime.of(parts[HOUR], parts[MINUTE], parts[SECOND]).toSecondOfDay();
    long local =
        LocalDate.of(parts[YEAR], parts[MONTH], parts[DAY]).toEpochDay() * SECONDS_PER_DAY
            + secondOfDay;
    boolean midnight = (secondOfDay | parts[NANO]) == 0;
    boolean day = type.kind() == Kind.LOCAL_DATE;
    ZoneId zone = scanner.zone;
    if (day && midnight && (zone == null || byPattern)) {
      target.setTime(local, 0);
    } else if (type.kind() == Kind.INSTANT || type.isDate()) {
      target.setTime(secondsOf(local, zone != null ? zone : type.spelling().zone()), parts[NANO]);
      toDay(target);
    } else if (zone != null || day) {
      throw new DateTimeException("its " + (zone != null ? "zone" : "time") + " would be lost");
    } else {
      target.setTime(local, parts[NANO]);
    }
  }

  private static long secondsOf(long local, ZoneId zone) {
    if (zone instanceof ZoneOffset offset) {
      return local - offset.getTotalSeconds();
    }
    LocalDateTime time = LocalDateTime.ofEpochSecond(local, 0, ZoneOffset.UTC);
    // A date alone is the start of its day, even where the clocks skip midnight.
    if (local % SECONDS_PER_DAY != 0 && zone.getRules().getValidOffsets(time).isEmpty()) {
      throw new DateTimeException("the clocks skip that time in " + zone);
    }
    return time.atZone(zone).toEpochSecond();
  }

  private static void checkUnit(Value time) {
    TimeUnit unit = time.type().unit();
    if (time.nanos() != 0 && time.nanos() % unit.toNanos(1) != 0) {
      throw BadDataException.badValue(
          TextWriter.toStandardString(time)
              + " is finer than the "
              + unit.name().toLowerCase(Locale.ROOT)
              + " that the field holds",
          "declare the field as " + (time.type().isDate() ? "Timestamp" : time.type()));
    }
  }

  /** Turns the instant that a Date was read as into its day in the schema's zone. */
  private static void toDay(Value target) {
    Type type = target.type();
    if (!type.isDate() || type.kind() != Kind.LOCAL_DATE) {
      return;
    }
    if (type.spelling().zone() instanceof ZoneOffset offset) {
      target.setTime(target.seconds() + offset.getTotalSeconds(), target.nanos());
    } else {
      ZonedDateTime time =
          Instant.ofEpochSecond(target.seconds(), target.nanos()).atZone(type.spelling().zone());
      // Where the clocks skip midnight, the day starts later.
      boolean starts = time.equals(time.toLocalDate().atStartOfDay(time.getZone()));
      LocalDateTime local = starts ? time.toLocalDate().atStartOfDay() : time.toLocalDateTime();
      target.setTime(local.toEpochSecond(ZoneOffset.UTC), time.getNano());
    }
    target.checkTimeOfDay();
  }

  /** The problem with text that follows neither the type's pattern nor ISO 8601. */
  private static BadDataException unreadable(String excerpt, Type type) {
    DatePattern pattern = type.spelling().datePattern();
    String resolution;
    if (excerpt.matches("\"-?\\d{9,}(\\.\\d+)?\"") && (pattern == null || !pattern.isAllDigits())) {
      resolution = EpochReader.REMEDY;
    } else if (pattern == null || pattern.isImplied()) {
      resolution =
          "fix the value, or add a date pattern to the field in a schema.json, as in \"format\": \"MM/dd/yyyy HH:mm\"";
    } else {
      resolution = "fix the value, or the field's \"format\"";
    }
    return BadDataException.mismatch(
        excerpt,
        type + " as " + (pattern == null ? "" : pattern + " or ") + "ISO 8601",
        resolution);
  }

  /** The problem with a well-formed time that does not exist, or that the type cannot hold. */
  private static BadDataException invalid(
      String excerpt, Type type, @Nullable DatePattern used, DateTimeException e) {
    String reason = (e.getCause() == null ? e : e.getCause()).getMessage();
    String resolution = "fix the value";
    if (used != null && String.valueOf(reason).contains("MonthOfYear")) {
      resolution =
          used.isImplied()
              ? "fix the value or, if the month comes first, add \"format\": \"MM/dd/yyyy\" to the field"
              : "fix the value, or check the order of day and month in the field's \"format\"";
    }
    return BadDataException.badValue(
        excerpt + " is no " + type + (used == null ? "" : " as " + used) + ": " + reason,
        resolution);
  }
}

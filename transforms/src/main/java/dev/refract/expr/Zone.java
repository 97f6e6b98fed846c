package dev.refract.expr;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Spelling;
import dev.refract.schemas.Type;
import dev.refract.schemas.Value;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;

/** Converts between instants and the schema's wall clock. For one thread. */
final class Zone {
  static final long DAY = 86_400;

  private final ZoneRules rules;
  private final Type instant;

  // The last offset used, and the span of seconds in which it holds. Most records fall inside it.
  private long from;
  private long to;
  private int offset;

  /** The zone is that of the record's fields, which a schema.json gives to all of them. */
  Zone(Type record) {
    ZoneId id =
        record.members().stream()
            .map(field -> field.type().spelling().zone())
            .filter(zone -> !zone.equals(ZoneOffset.UTC))
            .findFirst()
            .orElse(ZoneOffset.UTC);
    rules = id.getRules();
    instant = Type.of(Kind.INSTANT).withSpelling(new Spelling(null, id, null, null));
  }

  /** The type of a timestamp that is read and written in this zone. */
  Type instantType() {
    return instant;
  }

  /** Gives a timestamp type this zone. Other types stay as they are. */
  Type applyTo(Type type) {
    return type.kind() == Kind.INSTANT ? type.withSpelling(instant.spelling()) : type;
  }

  boolean isFixed() {
    return rules.isFixedOffset();
  }

  /** The seconds since 1970 that the wall clock shows for a time of any kind. */
  long localSeconds(Value time) {
    return time.kind() == Kind.INSTANT ? time.seconds() + offsetAt(time.seconds()) : time.seconds();
  }

  /** The seconds since 1970 UTC of a time of any kind. A day counts as its start. */
  long instantSeconds(Value time) {
    long seconds = time.seconds();
    if (time.kind() == Kind.INSTANT) {
      return seconds;
    }
    int near = offsetAt(seconds);
    if (isFixed() || (seconds > from + 2 * DAY && seconds < to - 2 * DAY)) {
      return seconds - near;
    }
    // A time that the clocks skip or repeat takes the offset from before the change.
    LocalDateTime local = LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC);
    return seconds - rules.getOffset(local).getTotalSeconds();
  }

  private int offsetAt(long seconds) {
    if (seconds < from || seconds >= to) {
      try {
        Instant at = Instant.ofEpochSecond(seconds);
        ZoneOffsetTransition previous = rules.previousTransition(at.plusSeconds(1));
        ZoneOffsetTransition next = rules.nextTransition(at);
        offset = rules.getOffset(at).getTotalSeconds();
        from = previous == null ? Long.MIN_VALUE : previous.toEpochSecond();
        to = next == null ? Long.MAX_VALUE : next.toEpochSecond();
      } catch (DateTimeException e) {
        throw outOfRange();
      }
    }
    return offset;
  }

  static BadDataException outOfRange() {
    return BadDataException.badValue("the time is too far from 1970", "fix the value");
  }
}

package dev.refract.schemas.objects;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Type;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Date;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The classes that hold a time. A local one stands for an instant in the schema's time zone. In
 * this class, a local time is carried as the {@link Instant} that shows the same time in UTC.
 */
final class TimeType extends JavaType {
  private final Class<?> javaClass;
  private final Type own;
  private final Function<Instant, Object> fromUtc;
  private final Function<Object, Instant> toUtc;

  <T> TimeType(
      Class<T> javaClass, Type own, Function<Instant, T> fromUtc, Function<T, Instant> toUtc) {
    this.javaClass = javaClass;
    this.own = own;
    this.fromUtc = fromUtc::apply;
    this.toUtc = toUtc.compose(javaClass::cast);
  }

  static @Nullable JavaType find(Class<?> type) {
    ZoneOffset utc = ZoneOffset.UTC;
    if (type == Instant.class) {
      return new TimeType(Instant.class, Type.of(Kind.INSTANT), time -> time, time -> time);
    } else if (type == Date.class) {
      return new TimeType(
          Date.class,
          Type.temporal(Kind.INSTANT, TimeUnit.MILLISECONDS),
          Date::from,
          TimeType::instantOf);
    } else if (type == LocalDateTime.class) {
      return new TimeType(
          LocalDateTime.class,
          Type.of(Kind.LOCAL_DATE_TIME),
          time -> LocalDateTime.ofInstant(time, utc),
          time -> time.toInstant(utc));
    } else if (type == LocalDate.class) {
      return new TimeType(
          LocalDate.class,
          Type.of(Kind.LOCAL_DATE),
          time -> LocalDate.ofInstant(time, utc),
          day -> day.atStartOfDay().toInstant(utc));
    } else if (type == LocalTime.class) {
      return new TimeType(
          LocalTime.class,
          Type.of(Kind.LOCAL_TIME),
          time -> LocalTime.ofInstant(time, utc),
          time -> Instant.EPOCH.plusNanos(time.toNanoOfDay()));
    }
    return null;
  }

  @SuppressWarnings("JavaUtilDate") // Apex's POJOs hold them.
  private static Instant instantOf(Date date) {
    // JDBC's dates refuse toInstant, and its timestamps hold more than getTime gives.
    return date instanceof java.sql.Timestamp exact
        ? exact.toInstant()
        : Instant.ofEpochMilli(date.getTime());
  }

  @Override
  public Type type() {
    return own;
  }

  @Override
  protected @Nullable Adapter direct(Type type) {
    boolean instants = type.kind() == Kind.INSTANT;
    boolean ownInstants = own.kind() == Kind.INSTANT;
    if (type.kind() != own.kind()
        && (!(instants || type.isDate()) || own.kind() == Kind.LOCAL_TIME)) {
      return null;
    }
    ZoneId zone = type.spelling().zone();
    if (instants == ownInstants) {
      return adapter(type, time -> time, time -> time);
    } else if (ownInstants) {
      return adapter(type, day -> instantOfDay(day, zone), time -> dayOf(time, zone));
    } else if (own.kind() == Kind.LOCAL_DATE) {
      return adapter(type, time -> dayOf(time, zone), day -> instantOfDay(day, zone));
    }
    return adapter(type, time -> localTimeOf(time, zone), local -> instantOfLocalTime(local, zone));
  }

  /** The start of a day is its midnight, even where the clocks skip that. */
  private static Instant dayOf(Instant time, ZoneId zone) {
    LocalDate day = LocalDate.ofInstant(time, zone);
    return day.atStartOfDay(zone).toInstant().equals(time)
        ? day.atStartOfDay().toInstant(ZoneOffset.UTC)
        : time.plusSeconds(zone.getRules().getOffset(time).getTotalSeconds());
  }

  private static Instant instantOfDay(Instant day, ZoneId zone) {
    LocalDateTime local = LocalDateTime.ofInstant(day, ZoneOffset.UTC);
    if (!local.toLocalTime().equals(LocalTime.MIDNIGHT)
        && zone.getRules().getValidOffsets(local).size() > 1) {
      throw BadDataException.badValue(
          "the clocks repeat " + local + " in " + zone + ", and a day does not keep the offset",
          "declare the field as Timestamp");
    }
    return local.atZone(zone).toInstant();
  }

  /** Refuses the second pass through a repeated hour, which would come back as the first. */
  private static Instant localTimeOf(Instant time, ZoneId zone) {
    ZonedDateTime zoned = time.atZone(zone);
    if (!zoned.withEarlierOffsetAtOverlap().equals(zoned)) {
      throw BadDataException.badValue(
          "the clocks repeat "
              + zoned.toLocalDateTime()
              + " in "
              + zone
              + ", so a LocalDateTime cannot hold "
              + time,
          "hold it as an Instant");
    }
    return time.plusSeconds(zoned.getOffset().getTotalSeconds());
  }

  private static Instant instantOfLocalTime(Instant localAsUtc, ZoneId zone) {
    LocalDateTime local = LocalDateTime.ofInstant(localAsUtc, ZoneOffset.UTC);
    ZonedDateTime zoned = local.atZone(zone);
    if (!zoned.toLocalDateTime().equals(local)) {
      throw BadDataException.badValue(
          "the clocks skip " + local + " in " + zone,
          "fix the value, or check the schema's timeZone");
    }
    return zoned.toInstant();
  }

  /** The two functions convert between the times of a field's type and those of this class. */
  private Adapter adapter(Type type, UnaryOperator<Instant> toOwn, UnaryOperator<Instant> fromOwn) {
    long ownStep = own.unit().toNanos(1);
    long step = type.unit().toNanos(1);
    boolean wholeDays = own.kind() == Kind.LOCAL_DATE;
    return Adapter.of(
        Object.class,
        value -> {
          Instant time = Instant.ofEpochSecond(value.seconds(), value.nanos());
          Object object = fromUtc.apply(toOwn.apply(time));
          if (value.nanos() % ownStep != 0
              || (wholeDays && !fromOwn.apply(toUtc.apply(object)).equals(time))) {
            throw tooFine(time, this, "hold it as an Instant");
          }
          return object;
        },
        (object, target) -> {
          Instant time = fromOwn.apply(toUtc.apply(object));
          if (time.getNano() % step != 0) {
            throw tooFine(time, type, "truncate the time, or declare the field as Timestamp");
          }
          target.setTime(time.getEpochSecond(), time.getNano());
          target.checkTimeOfDay();
        });
  }

  private static BadDataException tooFine(Instant time, Object holder, String resolution) {
    return BadDataException.badValue(time + " is finer than a " + holder + " can hold", resolution);
  }

  @Override
  public String toString() {
    return javaClass.getName();
  }
}

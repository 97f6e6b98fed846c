package dev.refract.benchmarks.check;

import static java.util.Objects.requireNonNull;

import dev.refract.benchmarks.data.Records;
import dev.refract.benchmarks.job.Column;
import dev.refract.benchmarks.job.Format;
import dev.refract.benchmarks.job.Job;
import dev.refract.benchmarks.job.Type;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a job must write, worked out in plain Java from the generated records. */
record Expected(List<Column> columns, Supplier<Stream<@Nullable Object[]>> records) {
  // Positions in the standard events, which every query reads.
  private static final int ID = 0;
  private static final int TIME = 1;
  private static final int CAMPAIGN = 2;
  private static final int CLICKS = 3;
  private static final int COST = 4;
  private static final int CONVERTED = 5;
  private static final int COUNTRY = 6;
  private static final int URL = 8;

  private static final int TIME_BITS = 41;
  private static final long DAY = Duration.ofDays(1).toMillis();
  private static final long IDLE = Duration.ofMinutes(30).toMillis();

  static Expected of(Job job, Records input) {
    Expected all = new Expected(input.columns(), input::good);
    return switch (job.query()) {
      case NONE -> job.to() == Format.SEQ && !job.value().isEmpty() ? all.pairs(job) : all;
      case SIMPLE_WHERE -> all.where(event -> number(event, CAMPAIGN) > 100);
      case FILTER_AND_COMPUTE ->
          all.where(
                  event ->
                      !"US".equals(event[COUNTRY])
                          && event[CLICKS] instanceof Integer clicks
                          && clicks > 100)
              .computed();
      case SESSIONS -> new Expected(all.columnsWith("session", Type.LONG), all::sessions);
      case LATEST -> new Expected(all.columns, all::latest);
      case BY_DAY ->
          all.where(event -> !"MX".equals(event[COUNTRY]))
              .partitioned("day", event -> LocalDate.ofEpochDay(number(event, TIME) / DAY));
      case BY_BUCKET -> all.partitioned("bucket", event -> number(event, ID) % 20_000);
    };
  }

  int indexOf(String name) {
    return columns.stream().map(Column::name).toList().indexOf(name);
  }

  private Expected pairs(Job job) {
    int key = indexOf(job.key());
    int value = indexOf(job.value());
    return new Expected(
        List.of(columns.get(key), columns.get(value)),
        () -> records.get().map(record -> new @Nullable Object[] {record[key], record[value]}));
  }

  private Expected where(Predicate<@Nullable Object[]> test) {
    return new Expected(columns, () -> records.get().filter(test));
  }

  private Expected computed() {
    return new Expected(
        List.of(
            columns.get(ID),
            columns.get(TIME),
            new Column("market", Type.STRING),
            new Column("spend", Type.DOUBLE),
            new Column("won", Type.STRING),
            new Column("page", Type.STRING)),
        () -> records.get().map(Expected::compute));
  }

  private static @Nullable Object[] compute(@Nullable Object[] event) {
    return new @Nullable Object[] {
      event[ID],
      event[TIME],
      String.valueOf(event[COUNTRY]).toLowerCase(Locale.ROOT),
      number(event, CLICKS) * (Double) requireNonNull(event[COST]),
      (Boolean) requireNonNull(event[CONVERTED]) ? "Y" : "N",
      String.valueOf(event[URL]).substring(24)
    };
  }

  /** A partition's value is checked as the text in its directory's name. */
  private Expected partitioned(String name, Function<@Nullable Object[], Object> value) {
    return new Expected(
        columnsWith(name, Type.STRING),
        () -> records.get().map(event -> append(event, value.apply(event).toString())));
  }

  private Stream<@Nullable Object[]> sessions() {
    long[] keys = sortedKeys();
    int[] sessions = new int[keys.length];
    for (int i = 1; i < keys.length; i++) {
      if (sameGroup(keys[i - 1], keys[i])) {
        sessions[i] = sessions[i - 1] + (keys[i] - keys[i - 1] > IDLE ? 1 : 0);
      }
    }
    return records
        .get()
        .map(event -> append(event, sessions[Arrays.binarySearch(keys, key(event))]));
  }

  private Stream<@Nullable Object[]> latest() {
    long[] keys = sortedKeys();
    long[] last =
        IntStream.range(0, keys.length)
            .filter(i -> i == keys.length - 1 || !sameGroup(keys[i], keys[i + 1]))
            .mapToLong(i -> keys[i])
            .toArray();
    return records.get().filter(event -> Arrays.binarySearch(last, key(event)) >= 0);
  }

  private long[] sortedKeys() {
    return records.get().mapToLong(Expected::key).sorted().toArray();
  }

  /** The id and the time in one long, so that 16 million keys sort in little memory. */
  private static long key(@Nullable Object[] event) {
    return (number(event, ID) << TIME_BITS) | number(event, TIME);
  }

  private static boolean sameGroup(long a, long b) {
    return (a >>> TIME_BITS) == (b >>> TIME_BITS);
  }

  private List<Column> columnsWith(String name, Type type) {
    return Stream.concat(columns.stream(), Stream.of(new Column(name, type))).toList();
  }

  private static @Nullable Object[] append(@Nullable Object[] record, Object value) {
    @Nullable Object[] longer = Arrays.copyOf(record, record.length + 1);
    longer[record.length] = value;
    return longer;
  }

  private static long number(@Nullable Object[] record, int column) {
    return ((Number) requireNonNull(record[column])).longValue();
  }
}

package dev.refract.benchmarks.data;

import dev.refract.benchmarks.job.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Generated records, in chunks that have a seed each and so can be made in any order. */
public final class Records {
  private static final int CHUNK = 100;

  private final Shape shape;
  private final List<Field> fields;
  private final long count;

  Records(Shape shape, long count) {
    this.shape = shape;
    this.fields = shape.fields();
    this.count = count;
  }

  public Shape shape() {
    return shape;
  }

  public long count() {
    return count;
  }

  public List<Column> columns() {
    return fields.stream().map(Field::column).toList();
  }

  /** All but the bad records, in parallel. */
  public Stream<@Nullable Object[]> good() {
    return IntStream.range(0, chunks())
        .parallel()
        .boxed()
        .flatMap(index -> chunk(index).stream())
        .filter(record -> !Shape.BAD.equals(record[0]));
  }

  List<Field> fields() {
    return fields;
  }

  int chunks() {
    return Math.toIntExact((count + CHUNK - 1) / CHUNK);
  }

  List<@Nullable Object[]> chunk(int index) {
    SplittableRandom random = new SplittableRandom(index).split();
    List<@Nullable Object[]> records = new ArrayList<>(CHUNK);
    for (long row = (long) index * CHUNK; row < count && records.size() < CHUNK; row++) {
      records.add(next(fields, random, row));
    }
    return records;
  }

  static @Nullable Object[] next(List<Field> fields, SplittableRandom random, long row) {
    @Nullable Object[] record = new Object[fields.size()];
    for (int i = 0; i < record.length; i++) {
      record[i] = fields.get(i).source().next(random, row);
    }
    return record;
  }
}

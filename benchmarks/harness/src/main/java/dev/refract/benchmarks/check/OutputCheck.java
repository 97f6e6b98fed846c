package dev.refract.benchmarks.check;

import static java.util.Objects.requireNonNull;

import dev.refract.benchmarks.data.Records;
import dev.refract.benchmarks.job.Column;
import dev.refract.benchmarks.job.Format;
import dev.refract.benchmarks.job.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds a job's output against the records that its input was made from. */
public final class OutputCheck {
  private record Part(Checksum checksum, List<Object> groups) {}

  /** Making the records again takes as long as a job, and many cases share theirs. */
  private static final Map<List<Object>, String> EXPECTED = new HashMap<>();

  private final Job job;
  private final List<Column> columns;
  private final String expected;

  public OutputCheck(Job job, Records input) {
    this.job = job;
    List<Column> all = input.columns();
    Stream<@Nullable Object[]> records = input.good();
    if (job.to() == Format.SEQ && !job.value().isEmpty()) {
      int key = indexOf(job.key(), all);
      int value = indexOf(job.value(), all);
      columns = List.of(all.get(key), all.get(value));
      records = records.map(record -> new @Nullable Object[] {record[key], record[value]});
    } else {
      columns = all;
    }
    List<Object> source = List.of(input.shape(), input.count(), columns);
    if (!EXPECTED.containsKey(source)) {
      EXPECTED.put(
          source, records.collect(Checksum::new, Checksum::add, Checksum::addAll).toString());
    }
    expected = requireNonNull(EXPECTED.get(source));
  }

  /**
   * Checks a file or a directory of parts.
   *
   * @param ascendingGroups whether a sort must order the groups too, and not just keep each whole
   * @throws WrongOutputException if the output is wrong or cannot be read
   */
  public void verify(Path output, boolean ascendingGroups) {
    List<Part> parts = files(output).parallelStream().map(this::read).toList();
    Checksum found = new Checksum();
    parts.forEach(part -> found.addAll(part.checksum()));
    if (!found.toString().equals(expected)) {
      throw new WrongOutputException("found %s, expected %s".formatted(found, expected));
    }
    List<Object> groups = parts.stream().flatMap(part -> part.groups().stream()).toList();
    if (ascendingGroups) {
      Order.requireAscendingGroups(groups);
    } else {
      Order.requireWholeGroups(groups);
    }
  }

  private static List<Path> files(Path output) {
    try (Stream<Path> files = Files.walk(output, 1)) {
      return files
          .filter(Files::isRegularFile)
          .filter(file -> !file.getFileName().toString().matches("[._].*"))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new WrongOutputException(e);
    }
  }

  private Part read(Path file) {
    Checksum checksum = new Checksum();
    List<Object> groups = new ArrayList<>();
    Consumer<@Nullable Object[]> sink = checksum::add;
    if (job.sorts()) {
      Order order =
          new Order(indexOf(job.groupBy(), columns), indexOf(job.orderBy(), columns), groups);
      sink = sink.andThen(order::add);
    }
    try {
      new PartReader(job, columns, sink).read(file);
    } catch (WrongOutputException e) {
      throw e;
    } catch (IOException | SQLException | RuntimeException e) {
      throw new WrongOutputException(e);
    }
    return new Part(checksum, groups);
  }

  private static int indexOf(String name, List<Column> columns) {
    return columns.stream().map(Column::name).toList().indexOf(name);
  }
}

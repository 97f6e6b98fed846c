package dev.refract.benchmarks.check;

import dev.refract.benchmarks.data.Dataset;
import dev.refract.benchmarks.data.Shape;
import dev.refract.benchmarks.job.Format;
import dev.refract.benchmarks.job.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds a job's output against the records that its input was made from. */
public final class OutputCheck {
  /** What a tool promises of a sort's order. */
  public enum Promise {
    NOTHING,
    WHOLE_GROUPS,
    ASCENDING_GROUPS
  }

  private record Found(FileRange range, Checksum checksum, Order order) {}

  private static final int CORES = Runtime.getRuntime().availableProcessors();

  private final Job job;
  private final Expected answer;
  private final String expected;
  private final boolean linesAreRecords;

  /** Making the records again takes as long as a job, so their checksum is kept by the input. */
  public OutputCheck(Job job, Dataset input, Path data) throws IOException {
    this.job = job;
    this.answer = Expected.of(job, input.records());
    this.linesAreRecords =
        switch (job.to()) {
          case JSONL, FIXED_WIDTH -> true;
          case CSV -> !job.gzipsOutput() && input.shape() != Shape.ESCAPES;
          default -> false;
        };
    Path kept =
        Files.createDirectories(input.directory(data))
            .resolve(
                "%s-%08x.checksum".formatted(job.query(), answer.columns().toString().hashCode()));
    if (Files.notExists(kept)) {
      Files.writeString(
          kept,
          answer
              .records()
              .get()
              .collect(Checksum::new, Checksum::add, Checksum::addAll)
              .toString());
    }
    this.expected = Files.readString(kept);
  }

  /**
   * Checks a file or a directory of parts.
   *
   * @throws WrongOutputException if the output is wrong or cannot be read
   */
  public void verify(Path output, Promise promise) {
    boolean ordered = job.sorts() && promise != Promise.NOTHING;
    List<Found> ranges =
        ranges(output).parallelStream().map(range -> read(range, ordered)).toList();
    Checksum checksum = new Checksum();
    Map<Path, Order> files = new LinkedHashMap<>();
    for (Found found : ranges) {
      checksum.addAll(found.checksum());
      files.computeIfAbsent(found.range().file(), file -> newOrder()).addAll(found.order());
    }
    if (!checksum.toString().equals(expected)) {
      throw new WrongOutputException("found %s, expected %s".formatted(checksum, expected));
    }
    List<Object> groups = files.values().stream().flatMap(file -> file.groups().stream()).toList();
    if (promise == Promise.ASCENDING_GROUPS) {
      Order.requireAscendingGroups(groups);
    } else {
      Order.requireWholeGroups(groups);
    }
  }

  /** Divides the output so that every core has work, even if it is one file. */
  private List<FileRange> ranges(Path output) {
    try (Stream<Path> all = Files.walk(output, job.partition().isPresent() ? 2 : 1)) {
      List<Path> files =
          all.filter(Files::isRegularFile)
              .filter(file -> !output.relativize(file).toString().matches("(.*/)?[._].*"))
              .sorted()
              .toList();
      List<FileRange> ranges = new ArrayList<>();
      // Starting DuckDB for each of 20,000 Parquet files would take minutes.
      int batch = job.to() == Format.PARQUET && !job.sorts() ? files.size() / (4 * CORES) + 1 : 1;
      for (int i = 0; i < files.size(); i += batch) {
        if (linesAreRecords) {
          ranges.addAll(FileRange.cut(files.get(i), Files.size(files.get(i)) / (4L * CORES)));
        } else {
          ranges.add(FileRange.whole(files.subList(i, Math.min(i + batch, files.size()))));
        }
      }
      return ranges;
    } catch (IOException e) {
      throw new WrongOutputException(e);
    }
  }

  private Found read(FileRange range, boolean ordered) {
    Found found = new Found(range, new Checksum(), newOrder());
    Consumer<@Nullable Object[]> sink = found.checksum()::add;
    try {
      new PartReader(job, answer.columns(), ordered ? sink.andThen(found.order()::add) : sink)
          .read(range);
    } catch (WrongOutputException e) {
      throw e;
    } catch (IOException | SQLException | RuntimeException e) {
      throw new WrongOutputException(e);
    }
    return found;
  }

  private Order newOrder() {
    return job.sorts()
        ? new Order(answer.indexOf(job.groupBy()), answer.indexOf(job.orderBy()))
        : new Order(0, 0);
  }
}

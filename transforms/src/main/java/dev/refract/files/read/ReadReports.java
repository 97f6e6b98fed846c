package dev.refract.files.read;

import dev.refract.files.read.ReadReport.Failure;
import dev.refract.files.read.ReadReport.SplitCounts;
import dev.refract.schemas.FailedRunException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The reports of all batches, in input order: only together do they give files' line numbers. */
public record ReadReports(List<ReadReport> reports) {

  /** Throws the first failure in the input, which is thus the same at any parallelism. */
  public void check(long maxErrors) {
    long lines = 0;
    long records = 0;
    for (ReadReport report : reports) {
      for (int i = 0; i < report.splits().size(); i++) {
        SplitCounts split = report.splits().get(i);
        lines = split.startsFile() ? 0 : lines;
        records = split.startsFile() ? 0 : records;
        Failure failure = report.failure();
        if (failure != null && i == report.splits().size() - 1) {
          throw describe(split.file(), failure, lines, records);
        }
        lines += split.lines();
        records += split.records();
      }
    }
    if (rejected() > maxErrors) {
      throw new FailedRunException(
          rejected()
              + " records are bad, more than --max-errors "
              + maxErrors
              + "\n  Try: raise --max-errors, or leave it out to see them all in the rejects.");
    }
  }

  /** Words a failure, given the lines and records of its file that lie before its split. */
  public static FailedRunException describe(
      String file, Failure failure, long lines, long records) {
    String place =
        failure.line() > 0
            ? "line " + (lines + failure.line())
            : failure.record() > 0
                ? "record " + (records + failure.record())
                : "offset " + failure.offset();
    return new FailedRunException(failure.problem().describe(file + ", " + place));
  }

  public long read() {
    return reports.stream().mapToLong(ReadReport::records).sum();
  }

  public long rejected() {
    return reports.stream().mapToLong(ReadReport::rejected).sum();
  }

  public long nulledFields() {
    return reports.stream().mapToLong(ReadReport::nulledFields).sum();
  }

  /** The declared fields that no record has. */
  public Set<String> unmatchedFields() {
    return reports.stream()
        .flatMap(report -> Stream.ofNullable(report.unmatchedFields()))
        .reduce(
            (some, others) -> some.stream().filter(others::contains).collect(Collectors.toSet()))
        .orElse(Set.of());
  }

  /** Writes all the bad records as JSON Lines. */
  public void writeRejects(OutputStream out) throws IOException {
    long lines = 0;
    for (ReadReport report : reports) {
      long[] linesBefore = new long[report.splits().size()];
      for (int i = 0; i < linesBefore.length; i++) {
        SplitCounts split = report.splits().get(i);
        linesBefore[i] = split.startsFile() ? 0 : lines;
        lines = linesBefore[i] + split.lines();
      }
      if (report.rejects() != null) {
        RejectsFile.publish(report.rejects(), report.rejected(), linesBefore, out);
      }
    }
  }
}

package dev.refract.files.job;

import dev.refract.files.FileInput;
import dev.refract.files.read.BatchReader;
import dev.refract.files.read.InputFile;
import dev.refract.files.read.ReadReports;
import dev.refract.files.read.Reading;
import dev.refract.files.read.RecordSink;
import dev.refract.files.read.Split;
import dev.refract.schemas.Demand;
import dev.refract.schemas.RecordSchema;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Looks at input files in this JVM, with no pipeline.
 *
 * <pre>{@code RecordSchema schema = LocalReader.of(FileInput.from("events.jsonl")).schema();}</pre>
 */
public final class LocalReader {
  private final InputPlan plan;
  private final Reading reading;

  private LocalReader(InputPlan plan, Reading reading) {
    this.plan = plan;
    this.reading = reading;
  }

  /** Matches the files and settles their schema, inferring it on all cores if need be. */
  public static LocalReader of(FileInput input) {
    InputPlan plan = new InputPlan(input, MatchFiles.match(input));
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    return new LocalReader(
        plan,
        plan.knownReading()
            .orElseGet(
                () ->
                    plan.inferredReading(
                        IntStream.range(0, plan.batches.size())
                            .parallel()
                            .mapToObj(
                                i -> {
                                  // The pool's threads would not see formats that the caller's
                                  // class loader adds.
                                  ClassLoader own = Thread.currentThread().getContextClassLoader();
                                  Thread.currentThread().setContextClassLoader(loader);
                                  try {
                                    return InputPlan.survey(input, i, plan.batches.get(i));
                                  } finally {
                                    Thread.currentThread().setContextClassLoader(own);
                                  }
                                })
                            .toList())));
  }

  public List<InputFile> files() {
    return plan.files;
  }

  public RecordSchema schema() {
    return reading.schema();
  }

  /** The splits, in shares of about equal work, for a reader that deals them out itself. */
  public List<List<Split>> batches() {
    return plan.batches;
  }

  public Reading reading() {
    return reading;
  }

  /** Gives a sink the records in order, until it is satisfied. */
  public void read(Demand demand, RecordSink sink) {
    List<Split> splits = plan.batches.stream().flatMap(List::stream).toList();
    new ReadReports(List.of(BatchReader.read(splits, reading, demand, sink, null)))
        .check(reading.maxErrors());
  }
}

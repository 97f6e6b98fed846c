package dev.refract.files.job;

import dev.refract.files.input.InputFile;
import dev.refract.files.input.PartitionFields;
import dev.refract.files.input.Split;
import dev.refract.files.read.BatchReader;
import dev.refract.files.read.ErrorRules;
import dev.refract.files.read.ReadReports;
import dev.refract.files.read.ReadSettings;
import dev.refract.files.read.RecordSink;
import dev.refract.schemas.Demand;
import dev.refract.schemas.DemandLevel;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.Type;
import dev.refract.steps.chain.StepChain;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;

/** Looks at input files in this JVM, with no pipeline. */
public final class LocalReader {
  private final InputPlan plan;
  private final ReadSettings reading;
  private final OptionalLong surveyed;

  private LocalReader(InputPlan plan, ReadSettings reading, OptionalLong surveyed) {
    this.plan = plan;
    this.reading = reading;
    this.surveyed = surveyed;
  }

  /** Matches the files and settles their schema, inferring it on all cores if need be. */
  public static LocalReader of(InputSpec input) {
    InputPlan plan = new InputPlan(input, MatchFiles.of(input).match(), Set.of());
    OptionCheck.ofInput(input.options(), plan.formats());
    Optional<ReadSettings> known = plan.knownSettings();
    if (known.isPresent()) {
      return new LocalReader(plan, known.get(), OptionalLong.empty());
    }
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    List<InputPlan.Survey> surveys =
        IntStream.range(0, plan.batches.size())
            .parallel()
            .mapToObj(i -> survey(input, i, plan.batches.get(i), loader))
            .toList();
    long records =
        new ReadReports(surveys.stream().map(InputPlan.Survey::report).toList()).counts().read();
    return new LocalReader(
        plan, plan.inferredSettings(surveys, List.of()), OptionalLong.of(records));
  }

  /** The pool's threads would not see formats that the caller's class loader adds. */
  private static InputPlan.Survey survey(
      InputSpec input, int index, List<Split> batch, ClassLoader loader) {
    ClassLoader own = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(loader);
    try {
      return InputPlan.survey(input, index, batch, StepChain.NO_LIMIT);
    } finally {
      Thread.currentThread().setContextClassLoader(own);
    }
  }

  /** The record type that the first file has of its own, going by no more than some records. */
  public static Type glance(InputSpec input, int records) {
    InputPlan plan =
        new InputPlan(
            input,
            new MatchedFiles(
                MatchFiles.of(input).match().files().subList(0, 1), PartitionFields.NONE, 0),
            Set.of());
    return plan.storedSchema()
        .orElseGet(
            () ->
                InputPlan.survey(
                        input.options(), ErrorRules.IGNORE_ALL, 0, plan.batches.get(0), records)
                    .shape()
                    .toSchema())
        .type();
  }

  /** The number of records, good and bad, if inferring the schema has counted them. */
  public OptionalLong knownCount() {
    return surveyed;
  }

  /** Reads the whole input to count its records, good and bad. */
  public long count() {
    return read(
        reading.withErrors(ErrorRules.IGNORE_ALL),
        new Demand(DemandLevel.NOTHING, null, Set.of()),
        StepChain.NO_LIMIT,
        record -> {});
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

  public ReadSettings reading() {
    return reading;
  }

  /** Gives a sink the records in order. */
  public void read(Demand demand, RecordSink sink) {
    read(demand, StepChain.NO_LIMIT, sink);
  }

  public void read(Demand demand, long most, RecordSink sink) {
    read(reading, demand, most, sink);
  }

  private long read(ReadSettings how, Demand demand, long most, RecordSink sink) {
    BatchReader reader = new BatchReader(0, plan.splits(), how);
    reader.chain().limitTo(most);
    ReadReports reports = new ReadReports(List.of(reader.read(demand, sink, null)));
    reports.throwFirstFailure();
    return reports.counts().read();
  }
}

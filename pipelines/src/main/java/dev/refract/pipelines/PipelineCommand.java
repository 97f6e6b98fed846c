package dev.refract.pipelines;

import dev.refract.files.FileOutput;
import dev.refract.files.Summary;
import dev.refract.launch.Launcher;
import dev.refract.launch.RunReport;
import dev.refract.schemas.ConfigurationException;
import dev.refract.steps.RecordStep;
import dev.refract.steps.TupleClassStep;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that runs one pipeline with one output, and then prints its summary. */
abstract class PipelineCommand extends Subcommand {
  @Mixin final OutputOptions output = new OutputOptions();
  @Mixin final RunnerOptions runner = new RunnerOptions();

  @Option(
      names = "--tuple-class",
      paramLabel = "CLASS",
      description = "A POJO or Java record that each record passes through.")
  @Nullable String tupleClass;

  abstract PTransform<PBegin, PCollection<Summary>> transform(FileOutput files, Scratch scratch)
      throws IOException;

  /** Whether bad records are written anywhere. */
  abstract boolean keepsRejects();

  /** What to say before the summary. */
  List<String> notes(Summary summary) {
    return List.of();
  }

  /** The step of {@code --tuple-class}, which comes straight after the schema. */
  final @Nullable RecordStep tupleStep() {
    return tupleClass == null ? null : new TupleClassStep(tupleClass);
  }

  @Override
  public final Integer call() throws IOException {
    Failures.onFatalError(this::reportFailure);
    Optional<Summary> summary;
    try {
      summary = run();
    } catch (IOException | RuntimeException e) {
      reportFailure(e);
      throw e;
    }
    if (summary.isPresent()) {
      output.writeReport(RunReport.of(summary.get()));
    }
    return 0;
  }

  private void reportFailure(Throwable failure) {
    try {
      output.writeReport(RunReport.ofFailure(Failures.describe(failure, true)));
    } catch (RuntimeException e) {
      Console.warn(String.valueOf(e.getMessage()));
    }
  }

  /** Returns the counts, unless the job was only submitted. */
  private Optional<Summary> run() throws IOException {
    runner.setLogLevel();
    Engine engine = runner.engine();
    Warmup.whileBeamStarts(engine);
    PipelineOptions options = runner.toPipelineOptions(engine);
    if (output.rejects != null && !keepsRejects()) {
      throw new ConfigurationException("--rejects needs --on-error continue");
    }
    // Before the graph is built, since the schema may be on any file system.
    FileSystems.setDefaultPipelineOptions(options);
    Placement placement = engine.placement(options);
    boolean awaited = engine.awaitsJob(options);
    if (output.report != null && !awaited) {
      throw new ConfigurationException(
          "--report needs a job that this command waits for, not a detached one or a template");
    }
    try (Scratch scratch = new Scratch(placement)) {
      Pipeline pipeline = Pipeline.create(options);
      engine.traits().applyTo(pipeline);
      Launcher launcher = awaited ? new Launcher(pipeline) : null;
      pipeline.apply(transform(output.toFileOutput(scratch), scratch));
      Supplier<Optional<Summary>> job = () -> ProgressDisplay.during(() -> engine.run(pipeline));
      Optional<Summary> summary =
          launcher == null
              ? job.get()
              : launcher.await(job, placement.workers() == Placement.Workers.IN_THIS_JVM);
      if (summary.isPresent() && output.deliver(summary.get())) {
        printSummary(summary.get());
      }
      return summary;
    }
  }

  private void printSummary(Summary summary) {
    summary.details().notes().forEach(Console::note);
    notes(summary).forEach(Console::note);
    Console.say(summary + output.rejectsFile(summary).map(file -> "; see " + file).orElse(""));
  }
}

package dev.refract.files.job;

import static java.util.Objects.requireNonNull;

import dev.refract.engine.EngineTraits;
import dev.refract.files.graph.Stages;
import dev.refract.files.input.InputFile;
import dev.refract.files.input.Progress;
import dev.refract.files.input.Split;
import dev.refract.files.read.ReadSettings;
import dev.refract.files.storage.Storage;
import dev.refract.files.write.Target;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.Field;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.Type;
import dev.refract.steps.chain.StepChain;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * Plans a run: matches the input, checks the output, settles the schema, and shares the input out
 * in batches. Text with no schema is first read whole, in parallel, to infer one.
 */
public final class SplitFiles extends PTransform<PBegin, PCollection<Batch>> {
  private static final long serialVersionUID = 1L;
  private static final int MOST_NOTES = 10;

  /** A run's input and output. The settings are null until the schema has been inferred. */
  private record RunPlan(
      InputPlan input, TablePlan table, Target target, @Nullable ReadSettings settings)
      implements Serializable {}

  /** A batch to infer a schema from. The first one also carries the plan to the next stage. */
  private record SurveyTask(int index, List<Split> splits, @Nullable RunPlan plan)
      implements Serializable {}

  private record SurveyResult(InputPlan.Survey survey, @Nullable RunPlan plan)
      implements Serializable {}

  private final InputSpec input;
  private final OutputSpec output;
  private final StepPlan steps;

  public SplitFiles(InputSpec input, OutputSpec output, StepPlan steps) {
    this.input = input;
    this.output = output;
    this.steps = steps;
  }

  public StepPlan steps() {
    return steps;
  }

  @Override
  public PCollection<Batch> expand(PBegin begin) {
    OutputSpec run = RunOutputs.named(begin.getPipeline(), output);
    boolean inProcess = EngineTraits.of(begin.getPipeline()).inProcess();
    PCollection<byte[]> start = begin.apply(Impulse.create());
    PCollection<Batch> batches =
        input.schema() != null
            ? Stages.apply(
                "Plan", start, Batch.class, impulse -> batches(plan(run, inProcess), List.of()))
            : inferring(
                Stages.apply(
                    "Plan", start, SurveyTask.class, impulse -> surveyTasks(plan(run, inProcess))));
    return Stages.spread("Spread", batches, Batch::index);
  }

  private PCollection<Batch> inferring(PCollection<SurveyTask> tasks) {
    PCollection<SurveyResult> results =
        Stages.apply(
            "Survey",
            Stages.spread("SpreadSurveys", tasks, SurveyTask::index),
            SurveyResult.class,
            task ->
                List.of(
                    new SurveyResult(
                        InputPlan.survey(input, task.index(), task.splits(), surveyLimit()),
                        task.plan())));
    return Stages.gather(
        "Infer",
        results,
        result -> result.survey().index(),
        Batch.class,
        all ->
            batches(
                requireNonNull(all.get(0).plan()),
                all.stream().map(SurveyResult::survey).toList()));
  }

  /** Where just the first records will be written, just they need types. */
  private long surveyLimit() {
    return steps.isEmpty() && input.errors().failsAtFirst()
        ? Math.max(1, steps.limit())
        : StepChain.NO_LIMIT;
  }

  private RunPlan plan(OutputSpec run, boolean inProcess) {
    TablePlan table = TablePlan.of(run);
    MatchFiles matcher =
        MatchFiles.of(input)
            .withOutput(run)
            .withExpressions(steps.fieldNames(), steps.partitionFilter());
    MatchedFiles matched = (run.appends() ? matcher.withSkipped(table::landed) : matcher).match();
    Target target = table.target(input.errors().keepsRejects(), inProcess);
    refuseToLoseInput(matched, target);
    InputPlan plan = new InputPlan(input, matched, steps.fieldNames());
    OptionCheck.ofRun(input.options(), plan.formats(), output.options(), target.format());
    boolean copies =
        steps.isEmpty()
            && !table.output().isTable()
            && matched.partitionFields().isEmpty()
            && plan.formats().stream().allMatch(target.format()::copiesWithoutSchema);
    return new RunPlan(
        plan,
        table,
        target,
        plan.knownSettings()
            .orElseGet(() -> copies ? plan.inferredSettings(List.of(), List.of()) : null));
  }

  private static void refuseToLoseInput(MatchedFiles matched, Target target) {
    for (InputFile file : matched.files()) {
      if (file.path().equals(target.rejects())
          || file.path().equals(Target.defaultRejects(target.path(), target.isDirectory()))) {
        throw new ConfigurationException(
            file.name()
                + " is both an input and this output's rejects file; name another output or --rejects");
      }
    }
  }

  private List<SurveyTask> surveyTasks(RunPlan plan) {
    if (plan.settings() != null) {
      return List.of(new SurveyTask(0, List.of(), plan));
    }
    List<List<Split>> shares = shares(plan.input(), surveyLimit());
    return IntStream.range(0, shares.size())
        .mapToObj(i -> new SurveyTask(i, shares.get(i), i == 0 ? plan : null))
        .toList();
  }

  /** Starts a pass over the input. Only a single task can tell which records are the first. */
  private static List<List<Split>> shares(InputPlan plan, long limit) {
    Progress.startPass(plan.bytes());
    return limit == StepChain.NO_LIMIT ? plan.batches : List.of(plan.splits());
  }

  private List<Batch> batches(RunPlan run, List<InputPlan.Survey> surveys) {
    InputPlan plan = run.input();
    ReadSettings settings =
        run.settings() != null
            ? run.settings()
            : plan.inferredSettings(surveys, steps.copiedFields(run.table()));
    boolean isEmpty =
        plan.files.isEmpty()
            ? output.appends() || input.schema() == null
            : run.settings() == null
                && surveys.stream().allMatch(survey -> survey.report().counts().read() == 0);
    List<String> notes =
        Stream.concat(settings.partitions().notes().stream(), notesIn(settings.schema()).stream())
            .toList();
    Job job =
        (isEmpty ? emptyJob(run) : job(run, settings, surveys))
            .withInputs(plan.fingerprint(), new Job.Inputs(plan.files.size(), plan.skipped, notes));
    List<List<Split>> shares = shares(plan, steps.readLimit());
    return IntStream.range(0, shares.size())
        .mapToObj(i -> new Batch(job, i, shares.size(), shares.get(i)))
        .toList();
  }

  private Job job(RunPlan run, ReadSettings settings, List<InputPlan.Survey> surveys) {
    InputPlan plan = run.input();
    try {
      return Job.of(
          run.table().schema().isPresent()
              ? settings.withErrors(settings.errors().addingToTable())
              : settings,
          steps.fittedTo(run.table()),
          run.table(),
          run.target(),
          plan.seed(),
          landing(plan));
    } catch (ConfigurationException e) {
      if (e.getCause() instanceof FitToTable.Drift drift) {
        throw plan.firstFileWith(drift.field(), surveys).map(drift::inFile).orElse(e);
      }
      throw e;
    }
  }

  /** Input with no records has no fields for the steps to bind to, and nothing for a table. */
  private Job emptyJob(RunPlan run) {
    ReadSettings settings = run.input().inferredSettings(List.of(), List.of());
    return run.table().output().isTable()
        ? new Job(
            settings, StepPlan.NONE, run.target(), () -> (record, out) -> {}, 0, Job.Inputs.NONE)
        : Job.of(settings, StepPlan.NONE, run.table(), run.target(), run.input().seed(), List.of());
  }

  /**
   * The files that a later append is to skip. Outside an append, a filtered file is not all there.
   */
  private List<Storage.Entry> landing(InputPlan plan) {
    return !output.appends() && steps.filters()
        ? List.of()
        : plan.files.stream()
            .filter(file -> !input.labels().containsKey(file.path()))
            .map(InputFile::stored)
            .distinct()
            .toList();
  }

  /** What inference has to say of the fields, nested ones too. */
  private static List<String> notesIn(RecordSchema schema) {
    return schema.origin() == RecordSchema.Origin.INFERRED
        ? notesIn(schema.type()).limit(MOST_NOTES).toList()
        : List.of();
  }

  private static Stream<String> notesIn(Type type) {
    return type.members().stream()
        .flatMap(
            field ->
                Stream.concat(
                    Stream.ofNullable(field.settings().get(Field.NOTE)), notesIn(field.type())));
  }
}

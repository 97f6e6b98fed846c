package dev.refract.records.io;

import dev.refract.engine.EngineTraits;
import dev.refract.files.CommitFiles;
import dev.refract.files.Summary;
import dev.refract.files.graph.MessageCoder;
import dev.refract.files.graph.Stages;
import dev.refract.files.job.Job;
import dev.refract.files.job.OutputSpec;
import dev.refract.files.job.RunOutputs;
import dev.refract.files.job.StepPlan;
import dev.refract.files.job.WrittenPart;
import dev.refract.files.read.ErrorRules;
import dev.refract.files.read.ReadReport;
import dev.refract.files.write.Staging;
import dev.refract.records.errors.BadRecords;
import dev.refract.records.errors.Tally;
import dev.refract.schemas.RecordSchema;
import dev.refract.sort.job.PartitionSort;
import dev.refract.steps.chain.StepChain;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.PCollectionView;
import org.jspecify.annotations.Nullable;

/**
 * Writes a temporary part for each bundle, or sorts the bundles by partition, and commits as the
 * commands do.
 */
final class WholeWrite<I, T> {
  private final Writing<I, T> writing;
  private final PCollection<I> input;
  private final BadRecords badRecords;
  private final PCollection<Job> job;

  private WholeWrite(
      Writing<I, T> writing, StepPlan steps, PCollection<I> input, BadRecords badRecords) {
    this.writing = writing;
    this.input = input;
    this.badRecords = badRecords;
    job = plan(input.getPipeline(), writing.output(), writing.schema(), steps, badRecords.rules());
  }

  static <I, T> PCollection<Summary> apply(
      Writing<I, T> writing, StepPlan steps, PCollection<I> input, BadRecords badRecords) {
    WholeWrite<I, T> write = new WholeWrite<>(writing, steps, input, badRecords);
    PCollection<WrittenPart> parts;
    if (steps.isPartitioned()) {
      PartitionSort.Plan sort = new PartitionSort.Plan(input.getPipeline());
      parts =
          sort.merge(
              write.bundles(
                  sort.coder(),
                  job -> List.of(sort.start(job)),
                  (job, chain) -> new BundleWriter.ToSort(new PartitionSort(sort, job, chain))));
    } else {
      parts =
          write.bundles(
              new MessageCoder<>(WrittenPart.class),
              job -> List.of(new WrittenPart(job, 0, 0, ReadReport.NONE, null)),
              BundleWriter.ToPart::new);
    }
    return Stages.gather(
            "Number",
            parts,
            WrittenPart::index,
            WrittenPart.class,
            all ->
                IntStream.range(0, all.size())
                    .mapToObj(i -> all.get(i).numbered(i, all.size()))
                    .toList())
        .apply(CommitFiles.create());
  }

  private static PCollection<Job> plan(
      Pipeline pipeline, OutputSpec output, RecordSchema schema, StepPlan steps, ErrorRules rules) {
    boolean inProcess = EngineTraits.of(pipeline).inProcess();
    OutputSpec run = RunOutputs.named(pipeline, output);
    return Stages.apply(
        "Plan",
        pipeline.apply(Impulse.create()),
        Job.class,
        impulse -> {
          Job job =
              Job.writing(schema, rules, steps, run, inProcess, target -> target.path().hashCode());
          Lineages.addSink(job.target().path());
          return List.of(job);
        });
  }

  /**
   * What the bundles give, and one element that stands for the job, so that empty input is
   * committed too.
   */
  private <O> PCollection<O> bundles(
      Coder<O> coder, Stages.Stage<Job, O> start, BundleWriter.Factory<O> writers) {
    PCollectionView<Job> view = job.apply(View.asSingleton());
    PCollection<O> written =
        badRecords
            .apply(
                "WriteParts",
                input,
                ParDo.of(new WriteFn<>(writing, view, writers, new Tally(badRecords)))
                    .withSideInputs(view),
                coder)
            .setWindowingStrategyInternal(job.getWindowingStrategy());
    return PCollectionList.of(Stages.apply("Start", job, coder, start))
        .and(written)
        .apply(Flatten.pCollections());
  }

  static final class WriteFn<I, T, O> extends DoFn<I, O> {
    private static final long serialVersionUID = 1L;

    private final Writing<I, T> writing;
    private final PCollectionView<Job> job;
    private final BundleWriter.Factory<O> writers;
    private final Tally tally;
    private transient @Nullable Bundle<I, T, O> bundle;

    private record Bundle<I, T, O>(
        Staging staging, BundleWriter<O> writer, Writing<I, T>.Feed feed) {}

    WriteFn(
        Writing<I, T> writing,
        PCollectionView<Job> job,
        BundleWriter.Factory<O> writers,
        Tally tally) {
      this.writing = writing;
      this.job = job;
      this.writers = writers;
      this.tally = tally;
    }

    @ProcessElement
    public void write(ProcessContext context) {
      Bundle<I, T, O> open = bundle != null ? bundle : open(context.sideInput(job));
      bundle = open;
      open.staging()
          .guard(
              () -> {
                open.feed().add(context.element(), context);
                open.writer().allowCut();
                return open;
              });
    }

    private Bundle<I, T, O> open(Job job) {
      Staging staging = job.target().staging();
      StepChain chain = new StepChain(writing.schema());
      BundleWriter<O> writer = staging.guard(() -> writers.open(job, chain));
      return new Bundle<>(
          staging, writer, writing.new Feed(chain, writer.demand(), writer.sink(), tally));
    }

    @FinishBundle
    public void finish(FinishBundleContext context) {
      Bundle<I, T, O> open = bundle;
      if (open != null) {
        for (O result :
            open.staging().guard(() -> open.writer().finish(open.feed().takeCounts()))) {
          context.output(result, GlobalWindow.INSTANCE.maxTimestamp(), GlobalWindow.INSTANCE);
        }
        bundle = null;
        tally.report();
      }
    }

    @Teardown
    public void abandon() throws IOException {
      if (bundle != null) {
        bundle.writer().close();
      }
    }
  }
}

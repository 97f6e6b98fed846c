package dev.refract.records.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.refract.engine.EngineTraits;
import dev.refract.files.Summary;
import dev.refract.files.job.OutputPlan;
import dev.refract.files.job.OutputSpec;
import dev.refract.files.job.Partitioner;
import dev.refract.files.job.StepPlan;
import dev.refract.files.read.RecordSink;
import dev.refract.files.storage.FileNames;
import dev.refract.files.storage.Storage;
import dev.refract.files.write.Part;
import dev.refract.files.write.PartWriter;
import dev.refract.files.write.Publisher;
import dev.refract.files.write.Target;
import dev.refract.files.write.WriteMode;
import dev.refract.format.DataFormatter;
import dev.refract.format.RecordEncoder;
import dev.refract.records.errors.BadRecords;
import dev.refract.records.errors.Buckets;
import dev.refract.records.errors.Tally;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.DataRecord;
import dev.refract.schemas.RecordSchema;
import dev.refract.steps.chain.StepChain;
import java.io.IOException;
import java.io.Serializable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.ListCoder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.transforms.windowing.IntervalWindow;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;
import org.jspecify.annotations.Nullable;

/**
 * Writes one file for each window, pane, partition and shard, and publishes each by a rename. A
 * record's shard follows from its bytes, so a stage that is run again deals the records out the
 * same way.
 */
final class WindowedWrite {
  /** A partition's directory with its slash, or nothing, and a shard. */
  private static final Coder<KV<String, Integer>> FILE =
      KvCoder.of(StringUtf8Coder.of(), VarIntCoder.of());

  /** How many of an element's records were bad, and the good ones. */
  private static final Coder<KV<Integer, List<byte[]>>> RUN =
      KvCoder.of(VarIntCoder.of(), ListCoder.of(ByteArrayCoder.of()));

  private WindowedWrite() {}

  static <I, T> PCollection<Summary> apply(
      Writing<I, T> writing, StepPlan steps, PCollection<I> input, BadRecords badRecords) {
    Pipeline pipeline = input.getPipeline();
    // Drawn now, so that a job which fails before its first checkpoint keeps its names.
    String job =
        input.isBounded() == PCollection.IsBounded.UNBOUNDED || writing.output().appends()
            ? UUID.randomUUID().toString()
            : null;
    PCollectionView<Place> place =
        pipeline
            .apply(Impulse.create())
            .apply("Plan", ParDo.of(new PlanFn(writing.output(), job)))
            .setCoder(SerializableCoder.of(Place.class))
            .apply(View.asSingleton());
    StepChain chain = new StepChain(writing.schema());
    steps.addLate(chain);
    PaneFn panes =
        new PaneFn(writing.output(), chain.schema(), place, EngineTraits.of(pipeline).inProcess());
    return badRecords
        .apply(
            "Encode",
            input,
            ParDo.of(new EncodeFn<>(writing, steps, new Tally(badRecords))),
            KvCoder.of(FILE, RUN))
        // Accumulating here would write each element again with every later pane.
        .apply(
            "EachOnce",
            Window.<KV<KV<String, Integer>, KV<Integer, List<byte[]>>>>configure()
                .discardingFiredPanes())
        .apply(GroupByKey.create())
        .apply("WritePanes", ParDo.of(panes).withSideInputs(place))
        .setCoder(SerializableCoder.of(Summary.class));
  }

  /**
   * Where the files go. A runner saves it with the job's state, so a restored job keeps its names.
   *
   * @param mark ends each file's name, and tells this job's files from those of any other
   */
  private record Place(String directory, String mark) implements Serializable {}

  private static final class PlanFn extends DoFn<byte[], Place> {
    private static final long serialVersionUID = 1L;

    private final OutputSpec output;
    private final @Nullable String job;

    PlanFn(OutputSpec output, @Nullable String job) {
      this.output = output;
      this.job = job;
    }

    /** Within a run, a file that exists is an earlier attempt's. So the refusal comes first. */
    @ProcessElement
    public void plan(ProcessContext context) throws IOException {
      String label = output.label();
      Storage storage = Storage.of(label);
      String directory = FileNames.child(storage.resolve(label), "");
      // Each launch of a template has the same graph, but a name of its own.
      String mark = job == null ? "" : markOf(job + context.getPipelineOptions().getJobName());
      if (output.mode() == WriteMode.CREATE
          && storage.listFiles(directory).stream()
              .map(file -> file.path().substring(directory.length() - 1))
              .anyMatch(
                  path ->
                      !path.matches("(?s).*/[._].*") && (job == null || !path.contains(mark)))) {
        throw new ConfigurationException(
            "the output directory "
                + label
                + " is not empty; name a new one, or add to it with withAppend");
      }
      Lineages.addSink(directory);
      context.output(new Place(directory, mark));
    }

    private static String markOf(String job) {
      return "-" + UUID.nameUUIDFromBytes(job.getBytes(UTF_8)).toString().substring(24);
    }
  }

  /** Has no colon, which HDFS forbids. */
  private static String nameOf(BoundedWindow window) {
    if (window instanceof IntervalWindow interval) {
      return (Instant.ofEpochMilli(interval.start().getMillis())
              + "_"
              + Instant.ofEpochMilli(interval.end().getMillis()))
          .replace(":", "");
    }
    return window instanceof GlobalWindow
        ? "global"
        : "window-" + UUID.nameUUIDFromBytes(window.toString().getBytes(UTF_8));
  }

  /** Collects the encoded records of one element by partition. */
  private static final class Runs implements RecordSink {
    final Map<String, List<byte[]>> byDirectory = new LinkedHashMap<>();
    final RecordEncoder encoder;
    private final @Nullable Partitioner partitions;
    private final ByteBuilder encoded = new ByteBuilder();

    Runs(OutputSpec output, StepPlan steps, StepChain chain) {
      partitions = steps.addLate(chain);
      encoder =
          output.formatFor("").createFormatter(chain.schema(), output.options(), 0).createEncoder();
    }

    @Override
    public void accept(DataRecord record) {
      String directory = "";
      if (partitions != null) {
        encoded.setLength(partitions.appendDirectory(encoded.clear()) - 1);
        directory = encoded + "/";
      }
      encoder.encode(record, encoded.clear());
      byDirectory.computeIfAbsent(directory, first -> new ArrayList<>()).add(encoded.toByteArray());
    }
  }

  static final class EncodeFn<I, T>
      extends DoFn<I, KV<KV<String, Integer>, KV<Integer, List<byte[]>>>> {
    private static final long serialVersionUID = 1L;

    private final Writing<I, T> writing;
    private final StepPlan steps;
    private final Tally tally;
    private transient @Nullable Runs runs;
    private transient Writing<I, T>.@Nullable Feed feed;

    EncodeFn(Writing<I, T> writing, StepPlan steps, Tally tally) {
      this.writing = writing;
      this.steps = steps;
      this.tally = tally;
    }

    /** For each bundle, so that the limit on partitions is not one on a stream's whole life. */
    @StartBundle
    public void open() {
      if (runs == null || steps.isPartitioned()) {
        StepChain chain = new StepChain(writing.schema());
        runs = new Runs(writing.output(), steps, chain);
        feed = writing.new Feed(chain, runs.encoder.demand(), runs, tally);
      }
    }

    @ProcessElement
    public void encode(ProcessContext context) {
      Map<String, List<byte[]>> encoded = requireNonNull(runs).byDirectory;
      encoded.clear();
      requireNonNull(feed).add(context.element(), context);
      int shards = Math.max(1, writing.output().shards());
      encoded.forEach(
          (directory, run) ->
              context.output(
                  KV.of(
                      KV.of(directory, Buckets.of(run.get(0), 0, run.get(0).length, shards)),
                      KV.of(0, run))));
      int rejected = Math.toIntExact(feed.takeCounts().rejected());
      if (rejected > 0) {
        context.output(KV.of(KV.of("", 0), KV.of(rejected, List.of())));
      }
    }

    @FinishBundle
    public void report() {
      tally.report();
    }
  }

  private static final class PaneFn
      extends DoFn<KV<KV<String, Integer>, Iterable<KV<Integer, List<byte[]>>>>, Summary> {
    private static final long serialVersionUID = 1L;

    private final OutputSpec output;
    private final RecordSchema schema;
    private final PCollectionView<Place> place;
    private final boolean inProcess;

    PaneFn(
        OutputSpec output, RecordSchema schema, PCollectionView<Place> place, boolean inProcess) {
      this.output = output;
      this.schema = schema;
      this.place = place;
      this.inProcess = inProcess;
    }

    @ProcessElement
    public void write(ProcessContext context, BoundedWindow window) {
      KV<String, Integer> file = context.element().getKey();
      String name =
          String.format(
              Locale.ROOT,
              "%s-pane-%d-%05d%s",
              nameOf(window),
              context.pane().getIndex(),
              file.getValue(),
              context.sideInput(place).mark());
      Target target =
          new OutputPlan(output)
              .pane(context.sideInput(place).directory() + file.getKey(), name, inProcess);
      Summary summary = target.staging().guard(() -> publish(context.element().getValue(), target));
      if (summary.read() > 0) {
        context.output(summary);
      }
    }

    private Summary publish(Iterable<KV<Integer, List<byte[]>>> runs, Target target)
        throws IOException {
      DataFormatter formatter =
          target.format().createFormatter(schema, output.options(), target.path().hashCode());
      long rejected = 0;
      try (PartWriter writer = new PartWriter(target, formatter, 1)) {
        for (KV<Integer, List<byte[]>> run : runs) {
          rejected += run.getKey();
          run.getValue().forEach(record -> writer.append(record, 0, record.length));
        }
        Part part = writer.finish();
        if (part.records() > 0) {
          new Publisher(target).publishPane(part);
        } else {
          target.staging().discard();
        }
        return new Summary(part.records() + rejected, part.records(), rejected, 0, 0);
      }
    }
  }
}

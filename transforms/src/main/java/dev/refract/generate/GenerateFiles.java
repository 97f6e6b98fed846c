package dev.refract.generate;

import dev.refract.engine.EngineTraits;
import dev.refract.files.CommitFiles;
import dev.refract.files.FileOutput;
import dev.refract.files.Summary;
import dev.refract.files.graph.Stages;
import dev.refract.files.job.Job;
import dev.refract.files.job.OutputSpec;
import dev.refract.files.job.PartSink;
import dev.refract.files.job.RunOutputs;
import dev.refract.files.job.StepPlan;
import dev.refract.files.job.WrittenPart;
import dev.refract.files.read.Counts;
import dev.refract.files.read.ErrorRules;
import dev.refract.files.read.ReadReport;
import dev.refract.files.write.PartWriter;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.DataRecord;
import dev.refract.schemas.Demand;
import dev.refract.schemas.FailedRunException;
import dev.refract.schemas.NativeEncoding;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.Value;
import dev.refract.steps.RecordStep;
import dev.refract.steps.chain.StepChain;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;

/**
 * Writes records that obey a schema and its constraints, in any format, all or nothing.
 *
 * <pre>{@code
 * pipeline.apply(GenerateFiles.of(schema, 1_000_000, FileOutput.to("events.avro")).withSeed(7));
 * }</pre>
 *
 * <p>A seed gives the records of {@link GenerateJson}, in the same order on every runner.
 */
public final class GenerateFiles extends PTransform<PBegin, PCollection<Summary>> {
  private static final long serialVersionUID = 1;
  private static final long SMALLEST_SHARE = 25_000;
  private static final long LARGEST_SHARE = 1_000_000;
  private static final int USUAL_SHARES = 16;
  private static final long MOST_RECORDS = 100_000 * LARGEST_SHARE;

  /** The records that one worker makes. */
  private record Share(Job job, int index, int count, long first, long records)
      implements Serializable {}

  private final RecordSchema schema;
  private final long count;
  private final FileOutput output;
  private final long seed;
  private final List<RecordStep> steps;

  private GenerateFiles(
      RecordSchema schema, long count, FileOutput output, long seed, List<RecordStep> steps) {
    this.steps = steps;
    this.schema = schema;
    this.count = count;
    this.output = output;
    this.seed = seed;
  }

  /** Writes so many records, with the seed 0. */
  public static GenerateFiles of(RecordSchema schema, long count, FileOutput output) {
    if (count < 0 || count > MOST_RECORDS) {
      throw new ConfigurationException(
          "--count is " + count + ", expected 0 to the limit of " + MOST_RECORDS);
    }
    return new GenerateFiles(schema, count, output, 0, List.of());
  }

  public GenerateFiles withSeed(long seed) {
    return new GenerateFiles(schema, count, output, seed, steps);
  }

  /** Adds a step that each record goes through. */
  public GenerateFiles withStep(RecordStep step) {
    return new GenerateFiles(
        schema, count, output, seed, Stream.concat(steps.stream(), Stream.of(step)).toList());
  }

  @Override
  public PCollection<Summary> expand(PBegin begin) {
    if (output.spec().isTable()) {
      throw new ConfigurationException(
          "generate writes no tables; convert its output with --partition-by or --append");
    }
    // Now, so that a schema that cannot be met is refused before the pipeline runs.
    fill(new RecordGenerator(schema, seed), 0, new Value(schema.type()));
    OutputSpec destination = RunOutputs.named(begin.getPipeline(), output.spec());
    boolean inProcess = EngineTraits.of(begin.getPipeline()).inProcess();
    PCollection<Share> shares =
        Stages.apply(
            "Plan",
            begin.apply(Impulse.create()),
            Share.class,
            impulse -> plan(destination, inProcess));
    return Stages.apply(
            "Generate",
            Stages.spread("Spread", shares, Share::index),
            WrittenPart.class,
            share -> List.of(share.job().target().staging().guard(() -> write(share))))
        .apply(CommitFiles.create());
  }

  /** The shares depend on the count alone, so that the parts are the same on any runner. */
  private List<Share> plan(OutputSpec destination, boolean inProcess) {
    Job job =
        Job.writing(
            schema, ErrorRules.FAIL, StepPlan.of(steps), destination, inProcess, target -> seed);
    long each = Math.min(LARGEST_SHARE, Math.max(SMALLEST_SHARE, count / USUAL_SHARES + 1));
    int shares = (int) Math.max(1, (count + each - 1) / each);
    return IntStream.range(0, shares)
        .mapToObj(i -> new Share(job, i, shares, i * each, Math.min(each, count - i * each)))
        .toList();
  }

  private WrittenPart write(Share share) throws IOException {
    Job job = share.job();
    RecordGenerator generator = new RecordGenerator(schema, seed);
    DataRecord record = new DataRecord(schema, Demand.VALUES);
    try (PartWriter writer = new PartWriter(job.target(), job.formatter(), share.count())) {
      PartSink sink = new PartSink(job, writer, true);
      StepChain chain = new StepChain(schema).addAll(steps);
      boolean asJson = NativeEncoding.JSON.equals(sink.demand().encoding());
      chain.connect(
          asJson ? Demand.VALUES : sink.demand(),
          asJson ? nestingInto(sink, chain.schema()) : sink::accept);
      for (long number = share.first(); number < share.first() + share.records(); number++) {
        fill(generator, number, record.root());
        try {
          chain.process(record);
        } catch (BadDataException e) {
          throw refused(number, e);
        }
        sink.keep();
      }
      Counts counts = new Counts(share.records(), 0, chain.filtered(), chain.added(), 0, 0, 0);
      return new WrittenPart(
          job, share.index(), share.count(), ReadReport.of(counts), writer.finishAs(share.index()));
    }
  }

  /** JSON output gets each value at its field's path, so that the same schema reads it back. */
  private static Consumer<DataRecord> nestingInto(PartSink sink, RecordSchema schema) {
    JsonLayout layout = JsonLayout.of(schema.fields());
    ByteBuilder json = new ByteBuilder();
    return record -> {
      layout.write(record.root(), json.clear());
      record.setNative(json.array(), 0, json.length());
      sink.accept(record);
    };
  }

  private static void fill(RecordGenerator generator, long number, Value record) {
    try {
      generator.fill(number, record);
    } catch (BadDataException e) {
      throw refused(number, e);
    }
  }

  private static FailedRunException refused(long number, BadDataException problem) {
    return new FailedRunException(problem.describe("the generated data, record " + (number + 1)));
  }
}

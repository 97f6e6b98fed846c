package dev.refract.generate;

import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.Value;
import java.util.Objects;
import java.util.function.LongFunction;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.joda.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A bounded or endless source of JSON records that obey a schema and its constraints.
 *
 * <pre>{@code
 * PCollection<String> some = pipeline.apply(GenerateJson.of(schema).withSeed(7).withCount(1000));
 * PCollection<String> endless = pipeline.apply(GenerateJson.of(schema).withRate(10));
 * }</pre>
 *
 * <p>A seed gives the same records on every runner and at any parallelism. Those of an endless
 * source carry the time they were made as their timestamp.
 */
public final class GenerateJson extends PTransform<PBegin, PCollection<String>> {
  private static final long serialVersionUID = 1;

  private final RecordSchema schema;
  private final long seed;
  private final @Nullable Long count;
  private final @Nullable Long perSecond;

  private GenerateJson(
      RecordSchema schema, long seed, @Nullable Long count, @Nullable Long perSecond) {
    this.schema = schema;
    this.seed = seed;
    this.count = count;
    this.perSecond = perSecond;
  }

  /** An endless source with the seed 0, as fast as the runner takes it. */
  public static GenerateJson of(RecordSchema schema) {
    return new GenerateJson(schema, 0, null, null);
  }

  public GenerateJson withSeed(long seed) {
    return new GenerateJson(schema, seed, count, perSecond);
  }

  /** Makes the source bounded. */
  public GenerateJson withCount(long count) {
    if (count < 0) {
      throw new ConfigurationException("the count is " + count + ", expected 0 or more");
    }
    return new GenerateJson(schema, seed, count, perSecond);
  }

  /** Makes about this many records a second. */
  public GenerateJson withRate(long perSecond) {
    if (perSecond < 1) {
      throw new ConfigurationException("the rate is " + perSecond + ", expected 1 or more");
    }
    return new GenerateJson(schema, seed, count, perSecond);
  }

  @Override
  public PCollection<String> expand(PBegin begin) {
    GenerateFn generate = new GenerateFn(schema, seed);
    // Refuses a schema that cannot be met before the pipeline runs.
    generate.compile();
    GenerateSequence numbers = GenerateSequence.from(0);
    numbers = count == null ? numbers : numbers.to(count);
    if (perSecond != null && !Objects.equals(count, 0L)) {
      numbers = numbers.withRate(perSecond, Duration.standardSeconds(1));
    }
    return begin
        .apply("Number", numbers)
        .apply("Generate", ParDo.of(generate))
        .setCoder(StringUtf8Coder.of());
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    builder
        .add(DisplayData.item("seed", seed))
        .addIfNotNull(DisplayData.item("count", count))
        .addIfNotNull(DisplayData.item("perSecond", perSecond));
  }

  private static final class GenerateFn extends DoFn<Long, String> {
    private static final long serialVersionUID = 1;

    private final RecordSchema schema;
    private final long seed;
    private transient @Nullable LongFunction<String> json;

    GenerateFn(RecordSchema schema, long seed) {
      this.schema = schema;
      this.seed = seed;
    }

    /** A function from a record's number to its JSON, for one thread. */
    LongFunction<String> compile() {
      RecordGenerator generator = new RecordGenerator(schema, seed);
      JsonLayout layout = JsonLayout.of(schema.fields());
      Value record = new Value(schema.type());
      ByteBuilder text = new ByteBuilder();
      return number -> {
        generator.fill(number, record);
        layout.write(record, text.clear());
        return text.toString();
      };
    }

    @ProcessElement
    public void process(@Element Long number, OutputReceiver<String> out) {
      if (json == null) {
        json = compile();
      }
      out.output(json.apply(number));
    }
  }
}

package dev.refract.records.io;

import dev.refract.files.Summary;
import dev.refract.files.job.OptionCheck;
import dev.refract.files.job.OutputSpec;
import dev.refract.files.job.StepPlan;
import dev.refract.files.read.Counts;
import dev.refract.files.read.RecordSink;
import dev.refract.files.storage.FileNames;
import dev.refract.files.write.WriteMode;
import dev.refract.format.DataFormat;
import dev.refract.records.element.Elements;
import dev.refract.records.errors.BadRecords;
import dev.refract.records.errors.Tally;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.DataRecord;
import dev.refract.schemas.Demand;
import dev.refract.schemas.RecordSchema;
import dev.refract.steps.chain.StepChain;
import java.io.Serializable;
import java.util.List;
import java.util.function.Function;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.options.ValueProvider;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * What a write's stages share.
 *
 * @param runs the records of one input element, which stay together and in order
 */
public record Writing<I, T>(
    OutputSpec output,
    RecordSchema schema,
    Elements<T> elements,
    SerializableFunction<I, Iterable<T>> runs)
    implements Serializable {
  public static <T> Writing<T, T> ofRecords(
      OutputSpec output, @Nullable RecordSchema declared, Coder<T> coder) {
    return of(output, declared, coder, List::of);
  }

  public static <K, T> Writing<KV<K, Iterable<T>>, T> ofGroups(
      OutputSpec output, @Nullable RecordSchema declared, Coder<T> coder) {
    return of(output, declared, coder, KV::getValue);
  }

  private static <I, T> Writing<I, T> of(
      OutputSpec output,
      @Nullable RecordSchema declared,
      Coder<T> coder,
      SerializableFunction<I, Iterable<T>> runs) {
    Elements<T> elements = Elements.encodedBy(coder);
    return new Writing<>(output, declared != null ? declared : elements.schema(), elements, runs);
  }

  /** Writes one output for a bounded collection in the global window, or else files by window. */
  public PCollection<Summary> applyTo(PCollection<I> input, BadRecords badRecords) {
    boolean whole =
        input.isBounded() == PCollection.IsBounded.BOUNDED
            && input.getWindowingStrategy().getWindowFn() instanceof GlobalWindows;
    if (output.mode() == WriteMode.OVERWRITE_PARTITIONS && !whole) {
      throw new ConfigurationException(
          "a write by window replaces no partitions; use withAppend in place of withOverwritePartitions");
    }
    // Settings that do not fit the records are refused now, as far as the format is known.
    StepPlan steps = StepPlan.NONE.writingTo(output, null, null);
    StepChain chain = new StepChain(schema);
    steps.addLate(chain);
    elements.toRecords(schema, Demand.VALUES);
    ValueProvider<String> path = output.path();
    if (output.format() != null
        || (path.isAccessible() && !(output.mode().updatesTable() && whole))) {
      String name =
          whole && path.isAccessible() && !path.get().endsWith("/")
              ? FileNames.name(path.get())
              : "";
      DataFormat format = output.formatFor(name);
      OptionCheck.ofOutput(output.options(), format);
      format.createFormatter(chain.schema(), output.options(), 0).createEncoder();
    }
    return whole
        ? WholeWrite.apply(this, steps, input, badRecords)
        : WindowedWrite.apply(this, steps, input, badRecords);
  }

  /** Takes elements through a chain to a sink, on one thread. */
  final class Feed {
    private final StepChain chain;
    private final RecordSink sink;
    private final Function<T, DataRecord> toRecord;
    private final Tally tally;
    private long read;
    private long rejected;

    Feed(StepChain chain, Demand demand, RecordSink sink, Tally tally) {
      this.chain = chain;
      this.sink = sink;
      this.tally = tally;
      toRecord = elements.toRecords(schema, chain.connect(demand, sink::accept));
    }

    void add(I element, DoFn<?, ?>.WindowedContext context) {
      for (T record : runs.apply(element)) {
        read++;
        try {
          chain.process(toRecord.apply(record));
        } catch (BadDataException e) {
          sink.discard();
          tally.reject(record, elements.coder(), e, context);
          rejected++;
          continue;
        }
        sink.keep();
        tally.pass();
      }
    }

    /** The counts since the last call. */
    Counts takeCounts() {
      Counts counts = new Counts(read, rejected, 0, 0, 0, 0, 0);
      read = rejected = 0;
      return counts;
    }
  }
}

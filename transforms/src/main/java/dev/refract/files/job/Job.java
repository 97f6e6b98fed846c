package dev.refract.files.job;

import dev.refract.files.read.ErrorRules;
import dev.refract.files.read.ReadSettings;
import dev.refract.files.storage.Storage;
import dev.refract.files.write.Target;
import dev.refract.format.DataFormatter;
import dev.refract.format.FormatOptions;
import dev.refract.schemas.RecordSchema;
import dev.refract.steps.chain.StepChain;
import java.io.Serializable;
import java.lang.ref.SoftReference;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;
import org.apache.beam.sdk.util.SerializableUtils;
import org.jspecify.annotations.Nullable;

/**
 * What all the steps of one run agree on.
 *
 * @param fingerprint sums up the input, to tell if a step that was run again saw other files
 */
public record Job(
    ReadSettings reading,
    StepPlan steps,
    Target target,
    DataFormatter formatter,
    long fingerprint,
    Inputs inputs)
    implements Serializable {
  /** What the summary is to say of the input. */
  public record Inputs(long files, long skipped, List<String> notes) implements Serializable {
    static final Inputs NONE = new Inputs(0, 0, List.of());
  }

  /** Plans a run whose records come from no files. Call it inside the pipeline. */
  public static Job writing(
      RecordSchema schema,
      ErrorRules errors,
      StepPlan steps,
      OutputSpec output,
      boolean inProcess,
      ToLongFunction<Target> seed) {
    TablePlan table = TablePlan.of(output);
    Target target = table.target(false, inProcess);
    OptionCheck.ofOutput(output.options(), target.format());
    return of(
        ReadSettings.of(schema, FormatOptions.NONE, errors),
        steps.fittedTo(table),
        table,
        target,
        seed.applyAsLong(target),
        List.of());
  }

  /**
   * Binds the steps, which finds their mistakes before any record is read, and compiles the
   * formatter.
   *
   * @param landing the files whose records a table will hold after the run
   */
  static Job of(
      ReadSettings reading,
      StepPlan steps,
      TablePlan table,
      Target target,
      long seed,
      List<Storage.Entry> landing) {
    StepChain chain = new StepChain(reading.output()).addAll(steps.early());
    Partitioner partitioner = steps.addLate(chain);
    DataFormatter formatter =
        target.format().createFormatter(chain.schema(), table.output().options(), seed);
    Target begun =
        table.begin(
            target,
            chain.schema(),
            partitioner == null ? List.of() : partitioner.fields(),
            landing);
    return new Job(reading, steps, begun, formatter, seed, Inputs.NONE);
  }

  Job withInputs(long fingerprint, Inputs inputs) {
    return new Job(reading, steps, target, formatter, fingerprint, inputs);
  }

  private record Fields(
      ReadSettings reading,
      StepPlan steps,
      Target target,
      DataFormatter formatter,
      long fingerprint,
      Inputs inputs)
      implements Serializable {}

  /**
   * Every element carries its job, and runners copy elements at every step. For a wide schema that
   * would take longer than the records do, so a JVM remembers the last job with its bytes.
   */
  private record Known(Job job, byte[] bytes, @Nullable ClassLoader loader) {
    private static volatile SoftReference<Known> last = new SoftReference<>(null);

    static Known remember(Job job, byte[] bytes) {
      Known known = new Known(job, bytes, Thread.currentThread().getContextClassLoader());
      last = new SoftReference<>(known);
      return known;
    }
  }

  private record Packed(byte[] bytes) implements Serializable {
    private Object readResolve() {
      Known known = Known.last.get();
      if (known == null
          || known.loader() != Thread.currentThread().getContextClassLoader()
          || !Arrays.equals(known.bytes(), bytes)) {
        // A formatter may be a user's, which only the thread's class loader can find again.
        Fields job = (Fields) SerializableUtils.deserializeFromByteArray(bytes, "the job");
        known =
            Known.remember(
                new Job(
                    job.reading(),
                    job.steps(),
                    job.target(),
                    job.formatter(),
                    job.fingerprint(),
                    job.inputs()),
                bytes);
      }
      return known.job();
    }
  }

  @SuppressWarnings(
      "ReferenceEquality") // Comparing the schemas would take as long as writing them.
  private Object writeReplace() {
    Known known = Known.last.get();
    if (known == null || known.job() != this) {
      Fields fields = new Fields(reading, steps, target, formatter, fingerprint, inputs);
      known = Known.remember(this, SerializableUtils.serializeToByteArray(fields));
    }
    return new Packed(known.bytes());
  }
}

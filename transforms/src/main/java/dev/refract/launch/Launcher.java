package dev.refract.launch;

import dev.refract.engine.EngineTraits;
import dev.refract.files.graph.Stages;
import dev.refract.files.input.Progress;
import dev.refract.files.job.OutputPlan;
import dev.refract.files.job.OutputSpec;
import dev.refract.files.job.RunOutputs;
import dev.refract.files.write.Staging;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.beam.sdk.Pipeline;

/**
 * Runs a job of file transforms, and removes its temporary files after it. On a cluster the job
 * cannot do that itself: no task knows that its failure is the last, and a speculative one can
 * outlive the commit.
 *
 * <pre>{@code
 * Launcher launcher = new Launcher(pipeline);
 * pipeline.apply(ConvertFiles.of(input, output));
 * launcher.await(() -> pipeline.run().waitUntilFinish(), false);
 * }</pre>
 */
public final class Launcher {
  private final List<OutputSpec> outputs;

  /**
   * Takes charge of the outputs that are applied to a pipeline from now on. It must then be run by
   * {@link #await}.
   */
  public Launcher(Pipeline pipeline) {
    outputs = EngineTraits.of(pipeline).inProcess() ? List.of() : RunOutputs.watch(pipeline);
  }

  /**
   * @param job runs the pipeline, and returns only when it has ended
   * @param endsWithThisJvm whether the engine is embedded, so that exiting also ends the job
   */
  public <T> T await(Supplier<T> job, boolean endsWithThisJvm) throws IOException {
    List<Staging> stagings =
        outputs.stream().flatMap(output -> new OutputPlan(output).staging().stream()).toList();
    if (endsWithThisJvm) {
      stagings.forEach(Staging::discardOnExit);
    }
    T result;
    try {
      result = job.get();
    } catch (RuntimeException e) {
      for (Staging staging : stagings) {
        try {
          staging.discard();
        } catch (IOException | RuntimeException also) {
          e.addSuppressed(also);
        }
      }
      throw e;
    }
    for (Staging staging : stagings) {
      staging.remove();
    }
    return result;
  }

  /** Has Beam generate the stages' code now, for a launcher that has a core to spare. */
  public static void warmUp() {
    Stages.prepare();
  }

  /**
   * Tells a listener at once of each Error in a task of this JVM. A runner that is out of memory
   * may never report it.
   */
  public static void onError(Consumer<Error> listener) {
    Stages.onError(listener);
  }

  /** The size of the pass over the input that this JVM is making; 0 before the first. */
  public static long bytesExpected() {
    return Progress.bytesExpected();
  }

  public static long bytesRead() {
    return Progress.bytesRead();
  }
}

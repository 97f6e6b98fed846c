package dev.refract.runners.direct;

import dev.refract.pipelines.Engine;
import java.util.Map;
import org.apache.beam.runners.direct.DirectRunner;
import org.apache.beam.runners.direct.PacedClock;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;

/** Beam's DirectRunner: this JVM, on all of its cores. */
public final class DirectEngine implements Engine {
  @Override
  public String name() {
    return "direct";
  }

  @Override
  public Map<String, String> defaults() {
    // Its two checks are for testing transforms, and its default of three threads overloads two
    // cores.
    return Map.of(
        "runner", "DirectRunner",
        "enforceImmutability", "false",
        "enforceEncodability", "false",
        "targetParallelism", Integer.toString(Runtime.getRuntime().availableProcessors()));
  }

  @Override
  public PipelineResult start(Pipeline pipeline) {
    DirectRunner runner = DirectRunner.fromOptions(pipeline.getOptions());
    PacedClock.install(runner);
    return runner.run(pipeline);
  }
}

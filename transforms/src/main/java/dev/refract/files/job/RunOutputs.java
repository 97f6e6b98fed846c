package dev.refract.files.job;

import dev.refract.engine.EngineTraits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.apache.beam.sdk.Pipeline;

/**
 * The outputs of a pipeline whose staging directories are named before it runs, so that a launcher
 * can remove them.
 */
public final class RunOutputs {
  private static final Map<Pipeline, List<OutputSpec>> WATCHED =
      Collections.synchronizedMap(new WeakHashMap<>());

  private RunOutputs() {}

  /**
   * Gives a list to which the outputs applied from now on are added. The caller cleans up after
   * them.
   */
  public static List<OutputSpec> watch(Pipeline pipeline) {
    return WATCHED.computeIfAbsent(pipeline, first -> new ArrayList<>());
  }

  public static boolean isWatched(Pipeline pipeline) {
    return WATCHED.containsKey(pipeline);
  }

  /**
   * An engine that plans again must come to the same staging directory. A template is planned for
   * each launch.
   */
  public static OutputSpec named(Pipeline pipeline, OutputSpec output) {
    boolean named =
        output.path().isAccessible()
            && (isWatched(pipeline) || EngineTraits.of(pipeline).recomputes());
    OutputSpec run = named ? output.forOneRun() : output;
    if (isWatched(pipeline)) {
      watch(pipeline).add(run);
    }
    return run;
  }
}

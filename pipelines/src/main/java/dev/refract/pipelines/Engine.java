package dev.refract.pipelines;

import dev.refract.engine.EngineTraits;
import dev.refract.files.Summary;
import dev.refract.schemas.FailedRunException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.commons.io.FileUtils;

/**
 * A Beam runner with the settings that suit Refract. Each runner's jar provides one as a service.
 */
public interface Engine {
  /** What {@code --runner} calls it. */
  String name();

  /** Beam options by name, {@code runner} among them. The user's own win. */
  Map<String, String> defaults();

  default EngineTraits traits() {
    return EngineTraits.CAUTIOUS;
  }

  default Placement placement(PipelineOptions options) {
    return Placement.EMBEDDED;
  }

  /** Classes that are slow to initialize, to be loaded while Beam sets up its options. */
  default List<String> slowClasses() {
    return List.of();
  }

  /** The jar that holds this engine and the commands. Workers need no other. */
  default String jar() {
    URL location = getClass().getProtectionDomain().getCodeSource().getLocation();
    return Path.of(URI.create(location.toString())).toString();
  }

  /** Whether {@link #run} returns only once the job has ended. */
  default boolean awaitsJob(PipelineOptions options) {
    return true;
  }

  default PipelineResult start(Pipeline pipeline) {
    return pipeline.run();
  }

  /** Runs a pipeline, and returns its counts unless it was only submitted. */
  default Optional<Summary> run(Pipeline pipeline) {
    PipelineResult result = start(pipeline);
    PipelineResult.State state = result.waitUntilFinish();
    if (state != PipelineResult.State.DONE) {
      throw new FailedRunException("the job ended as " + state);
    }
    return Optional.of(Summary.of(result));
  }

  /** A new directory that only this user can enter, and that is deleted when the JVM exits. */
  static Path privateDirectory(Path parent) {
    try {
      Path directory = Files.createTempDirectory(Files.createDirectories(parent), "refract-");
      Runtime.getRuntime()
          .addShutdownHook(new Thread(() -> FileUtils.deleteQuietly(directory.toFile())));
      return directory;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

package dev.refract.pipelines;

import dev.refract.launch.InputPreview;
import java.io.IOException;
import org.apache.beam.sdk.io.FileSystems;
import picocli.CommandLine.Mixin;

/** A command that reads input files in this process, with no pipeline, and prints what it finds. */
abstract class PreviewCommand extends Subcommand {
  @Mixin final InputOptions input = new InputOptions();
  @Mixin final RunnerOptions runner = new RunnerOptions();

  PreviewCommand(Console console) {
    super(console);
  }

  /** Refuses wrong options, before any input is read. */
  abstract void checkOptions();

  abstract void print(InputPreview preview) throws IOException;

  @Override
  public final Integer call() throws IOException {
    checkOptions();
    FileSystems.setDefaultPipelineOptions(runner.toPipelineOptions(runner.engine()));
    try (Scratch scratch = new Scratch()) {
      print(InputPreview.of(input.toFileInput(console, scratch)));
    }
    return 0;
  }
}

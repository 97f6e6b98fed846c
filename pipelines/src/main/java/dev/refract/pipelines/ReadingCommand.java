package dev.refract.pipelines;

import dev.refract.files.ErrorPolicy;
import dev.refract.files.FileInput;
import dev.refract.files.Summary;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Mixin;

/** A command that runs from input files to an output, and may reshape the records between. */
abstract class ReadingCommand extends PipelineCommand {
  @Mixin final InputOptions input = new InputOptions();
  @Mixin final ReshapeOptions reshape = new ReshapeOptions();

  final FileInput toFileInput(Scratch scratch) throws IOException {
    FileInput files = input.toFileInput(scratch);
    return output.report == null ? files : files.withExcluded(output.report);
  }

  @Override
  final boolean keepsRejects() {
    return input.onError == ErrorPolicy.CONTINUE;
  }

  @Override
  final List<String> notes(Summary summary) {
    return input.notes(summary);
  }
}

package dev.refract.pipelines;

import dev.refract.files.job.LocalReader;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.FailedRunException;
import dev.refract.schemas.Type;
import dev.refract.schemas.file.SchemaPrinter;
import java.io.IOException;
import org.apache.beam.sdk.io.FileSystems;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "schema",
    header = {"Example:", "  refract schema events.jsonl > schema.json", ""},
    description = "Prints a schema.json that fits all of the input, to edit and pass as --schema.",
    abbreviateSynopsis = true,
    sortOptions = false)
final class SchemaCommand extends Subcommand {

  @Mixin final InputOptions input = new InputOptions();
  @Mixin final RunnerOptions runner = new RunnerOptions();

  SchemaCommand(Console console) {
    super(console);
  }

  @Override
  public Integer call() throws IOException {
    if (input.schema != null) {
      throw new ConfigurationException(
          "this command takes the schema from the input; leave out --schema");
    }
    FileSystems.setDefaultPipelineOptions(runner.toPipelineOptions(runner.engine()));
    try (Scratch scratch = new Scratch()) {
      Type record = LocalReader.of(input.toFileInput(console, scratch)).schema().type();
      if (record.members().isEmpty()) {
        throw new FailedRunException("the input has no fields, and a schema needs at least one");
      }
      console.print(SchemaPrinter.print(record));
    }
    return 0;
  }
}

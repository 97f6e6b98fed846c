package dev.refract.pipelines;

import dev.refract.files.SchemaFiles;
import dev.refract.launch.InputPreview;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.FailedRunException;
import dev.refract.schemas.RecordSchema;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "schema",
    header = {"Example:", "  refract schema events.jsonl > schema.json", ""},
    description = "Prints a schema.json that fits all of the input, to edit and pass as --schema.")
final class SchemaCommand extends Subcommand {
  @Option(names = "--avsc", description = "Print an Avro schema, which also keeps nested types.")
  boolean avsc;

  @Mixin final InputOptions input = new InputOptions();
  @Mixin final RunnerOptions runner = new RunnerOptions();

  @Override
  public Integer call() throws IOException {
    if (input.schema != null) {
      throw new ConfigurationException(
          "this command takes the schema from the input; leave out --schema");
    }
    runner.registerFileSystems();
    try (Scratch scratch = new Scratch()) {
      RecordSchema schema = InputPreview.of(input.toFileInput(scratch)).schema();
      if (schema.fields().isEmpty()) {
        throw new FailedRunException("the input has no fields, and a schema needs at least one");
      }
      Console.print(avsc ? SchemaFiles.toAvsc(schema) : SchemaFiles.toJson(schema));
    }
    return 0;
  }
}

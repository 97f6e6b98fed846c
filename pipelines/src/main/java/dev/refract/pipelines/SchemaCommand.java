package dev.refract.pipelines;

import dev.refract.files.SchemaFiles;
import dev.refract.launch.InputPreview;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.FailedRunException;
import dev.refract.schemas.RecordSchema;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "schema",
    header = {"Example:", "  refract schema events.jsonl > schema.json", ""},
    description = "Prints a schema.json that fits all of the input, to edit and pass as --schema.",
    abbreviateSynopsis = true,
    sortOptions = false)
final class SchemaCommand extends PreviewCommand {

  @Option(names = "--avsc", description = "Print an Avro schema, which also keeps nested types.")
  boolean avsc;

  SchemaCommand(Console console) {
    super(console);
  }

  @Override
  void checkOptions() {
    if (input.schema != null) {
      throw new ConfigurationException(
          "this command takes the schema from the input; leave out --schema");
    }
  }

  @Override
  void print(InputPreview preview) throws IOException {
    RecordSchema schema = preview.schema();
    if (schema.fields().isEmpty()) {
      throw new FailedRunException("the input has no fields, and a schema needs at least one");
    }
    console.print(avsc ? SchemaFiles.toAvsc(schema) : SchemaFiles.toJson(schema));
  }
}

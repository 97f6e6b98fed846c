package dev.refract.pipelines;

import dev.refract.files.FileOutput;
import dev.refract.files.SchemaFiles;
import dev.refract.files.Summary;
import dev.refract.generate.GenerateFiles;
import dev.refract.steps.RecordStep;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "generate",
    header = {
      "Example:",
      "  refract generate --schema schema.json --count 1000 -o events.jsonl",
      ""
    },
    description = "Makes records that obey a schema and its constraints.")
final class GenerateCommand extends PipelineCommand {
  @Option(
      names = "--schema",
      required = true,
      paramLabel = "FILE",
      description = "A schema.json or .avsc, or classpath:NAME.")
  String schema = "";

  @Option(names = "--count", required = true, paramLabel = "N", description = "How many records.")
  long count;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "The same seed gives the same records (default: 0).")
  long seed;

  @Override
  PTransform<PBegin, PCollection<Summary>> transform(FileOutput files, Scratch scratch) {
    GenerateFiles generate =
        GenerateFiles.of(SchemaFiles.read(schema, Console::warn), count, files).withSeed(seed);
    RecordStep step = tupleStep();
    return step == null ? generate : generate.withStep(step);
  }

  @Override
  boolean keepsRejects() {
    return false;
  }
}

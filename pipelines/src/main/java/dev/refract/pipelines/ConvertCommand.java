package dev.refract.pipelines;

import dev.refract.files.ConvertFiles;
import dev.refract.files.FileOutput;
import dev.refract.files.Summary;
import java.io.IOException;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import picocli.CommandLine.Command;

@Command(
    name = "convert",
    header = {"Example:", "  refract convert events.jsonl --schema schema.json -o events.csv", ""},
    description = "Converts record files from one format to another, in input order.")
final class ConvertCommand extends ReadingCommand {
  @Override
  PTransform<PBegin, PCollection<Summary>> transform(FileOutput files, Scratch scratch)
      throws IOException {
    return reshape.applyTo(ConvertFiles.of(toFileInput(scratch), files), tupleStep());
  }
}

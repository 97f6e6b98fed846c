package dev.refract.files;

import dev.refract.files.job.CommitFiles;
import dev.refract.files.job.MatchFiles;
import dev.refract.files.job.SplitFiles;
import dev.refract.files.job.TranscodeBatches;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;

/**
 * Converts files of any format to any other, in input order, all or nothing.
 *
 * <pre>{@code
 * pipeline.apply(
 *     ConvertFiles.of(FileInput.from("events.jsonl").withSchema(schema), FileOutput.to("events.csv")));
 * }</pre>
 */
public final class ConvertFiles extends PTransform<PBegin, PCollection<Summary>> {
  private static final long serialVersionUID = 1;
  private final FileInput input;
  private final FileOutput output;

  private ConvertFiles(FileInput input, FileOutput output) {
    this.input = input;
    this.output = output;
  }

  public static ConvertFiles of(FileInput input, FileOutput output) {
    return new ConvertFiles(input, output);
  }

  @Override
  public PCollection<Summary> expand(PBegin begin) {
    return begin
        .apply(MatchFiles.of(input))
        .apply(SplitFiles.of(input, output))
        .apply(TranscodeBatches.create())
        .apply(CommitFiles.create());
  }
}

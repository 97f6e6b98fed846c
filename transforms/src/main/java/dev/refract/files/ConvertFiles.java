package dev.refract.files;

import dev.refract.files.job.Batch;
import dev.refract.files.job.SplitFiles;
import dev.refract.files.job.TranscodeBatches;
import dev.refract.sort.job.SortStages;
import dev.refract.sort.shuffle.Tuning;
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
public final class ConvertFiles extends FileTransform<ConvertFiles> {
  private static final long serialVersionUID = 1;

  private ConvertFiles(FileInput input, FileOutput output) {
    super(input, output);
  }

  private ConvertFiles(ConvertFiles other) {
    super(other);
  }

  public static ConvertFiles of(FileInput input, FileOutput output) {
    return new ConvertFiles(input, output);
  }

  @Override
  protected ConvertFiles copy() {
    return new ConvertFiles(this);
  }

  @Override
  public PCollection<Summary> expand(PBegin begin) {
    SplitFiles split = split(null, null);
    PCollection<Batch> batches = begin.apply(split);
    return (split.steps().isPartitioned()
            ? SortStages.partition(batches, Tuning.DEFAULT)
            : batches.apply(TranscodeBatches.create()))
        .apply(CommitFiles.create());
  }
}

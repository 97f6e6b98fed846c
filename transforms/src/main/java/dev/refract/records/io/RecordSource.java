package dev.refract.records.io;

import dev.refract.files.FileInput;
import dev.refract.files.input.InputFile;
import dev.refract.files.input.Split;
import dev.refract.files.job.LocalReader;
import dev.refract.files.job.MatchFiles;
import dev.refract.records.element.Elements;
import dev.refract.records.errors.BadRecords;
import dev.refract.records.errors.Tally;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.NullableCoder;
import org.apache.beam.sdk.io.BoundedSource;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.errorhandling.BadRecord;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * The records of some files, each as an element or as a bad record. It is a source and no DoFn
 * because Spark holds in memory all that a DoFn gives for one input, here a whole split.
 */
public final class RecordSource<T> extends BoundedSource<KV<@Nullable T, @Nullable BadRecord>> {
  private static final long serialVersionUID = 1;

  private static final long SMALLEST_SHARE = 64 << 10;
  private static final long LARGEST_SHARE = 128 << 20;

  private final FileInput input;
  private final Elements<T> elements;
  private final Coder<BadRecord> badCoder;
  private final @Nullable Share share;

  private RecordSource(
      FileInput input, Elements<T> elements, Coder<BadRecord> badCoder, @Nullable Share share) {
    this.input = input;
    this.elements = elements;
    this.badCoder = badCoder;
    this.share = share;
  }

  public static <T> PCollection<T> read(
      PBegin begin, FileInput input, Elements<T> elements, BadRecords badRecords) {
    FileInput judged = Share.judged(input, badRecords.rules());
    RecordSource<T> source =
        new RecordSource<>(judged, elements, BadRecord.getCoder(begin.getPipeline()), null);
    return badRecords.apply(
        "Judge",
        begin.apply(Read.from(source)),
        ParDo.of(new JudgeFn<T>(new Tally(badRecords))),
        elements.coder());
  }

  @Override
  public List<RecordSource<T>> split(long desiredBytes, PipelineOptions options) {
    if (share != null) {
      return List.of(this);
    }
    return Share.of(input, Math.min(LARGEST_SHARE, Math.max(SMALLEST_SHARE, desiredBytes))).stream()
        .map(each -> new RecordSource<>(input, elements, badCoder, each))
        .toList();
  }

  @Override
  public long getEstimatedSizeBytes(PipelineOptions options) {
    if (share != null) {
      return share.splits().stream().mapToLong(Split::size).sum();
    }
    return input.spec().paths().isAccessible()
        ? MatchFiles.of(input.spec()).match().files().stream().mapToLong(InputFile::size).sum()
        : 0;
  }

  private Share share() {
    if (share != null) {
      return share;
    }
    LocalReader files = LocalReader.of(input.spec());
    return new Share(files.batches().stream().flatMap(List::stream).toList(), files.reading());
  }

  @Override
  public BoundedReader<KV<@Nullable T, @Nullable BadRecord>> createReader(PipelineOptions options) {
    return new RecordReader<>(this, share(), elements);
  }

  @Override
  public Coder<KV<@Nullable T, @Nullable BadRecord>> getOutputCoder() {
    return KvCoder.of(NullableCoder.of(elements.coder()), NullableCoder.of(badCoder));
  }

  private static final class JudgeFn<T> extends DoFn<KV<@Nullable T, @Nullable BadRecord>, T> {
    private static final long serialVersionUID = 1;

    private final Tally tally;

    JudgeFn(Tally tally) {
      this.tally = tally;
    }

    @ProcessElement
    public void judge(ProcessContext context) {
      tally.judge(context.element(), context);
    }

    @FinishBundle
    public void report() {
      tally.report();
    }
  }
}

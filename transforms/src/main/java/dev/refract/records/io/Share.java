package dev.refract.records.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.files.ErrorPolicy;
import dev.refract.files.FileInput;
import dev.refract.files.input.Split;
import dev.refract.files.job.LocalReader;
import dev.refract.files.read.BatchReader;
import dev.refract.files.read.ErrorRules;
import dev.refract.files.read.Place;
import dev.refract.files.read.ReadReport;
import dev.refract.files.read.ReadReports;
import dev.refract.files.read.ReadSettings;
import dev.refract.files.read.RecordOrigin;
import dev.refract.files.read.RecordSink;
import dev.refract.format.FormatOptions;
import dev.refract.records.element.Elements;
import dev.refract.records.errors.BadRecords;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.DataRecord;
import dev.refract.schemas.FailedRunException;
import dev.refract.schemas.Value;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.transforms.errorhandling.BadRecord;
import org.apache.beam.sdk.values.KV;
import org.jspecify.annotations.Nullable;

/** A batch of splits, and how to read them. */
record Share(List<Split> splits, ReadSettings reading) implements Serializable {
  private static final int CHUNK_RECORDS = 512;
  private static final int CHUNK_BYTES = 1 << 20;

  /** Takes some records, each an element or a bad record, and returns whether it wants more. */
  interface Chunks<T> {
    boolean accept(List<KV<@Nullable T, @Nullable BadRecord>> records);
  }

  /** The input's shares, which are about of a size unless its options name one. */
  static List<Share> of(FileInput input, long size) {
    FormatOptions options = input.options();
    String name = FormatOptions.SPLIT_SIZE.name();
    LocalReader files =
        LocalReader.of(
            input
                .withOptions(options.with(name, options.text(name).orElse(Long.toString(size))))
                .spec());
    return files.batches().stream().map(splits -> new Share(splits, files.reading())).toList();
  }

  /** Only FAIL is applied while reading. The other policies need a DoFn, which comes after. */
  static FileInput judged(FileInput input, ErrorRules rules) {
    FileInput judged =
        input.withErrorPolicy(rules.failsAtFirst() ? ErrorPolicy.FAIL : ErrorPolicy.IGNORE);
    return rules.nullsBadFields() ? judged.withBadFieldsAsNull() : judged;
  }

  void reportLineage() {
    splits.stream().map(split -> split.file().path()).distinct().forEach(Lineages::addSource);
  }

  <T> void read(Elements<T> elements, Chunks<T> out) {
    Sink<T> sink = new Sink<>(this, elements.fromRecords(reading.schema()), out);
    ReadReport report = new BatchReader(0, splits, reading).read(elements.demand(), sink, null);
    ReadReport.Failure failure = report.failure();
    // Only other workers know how many lines and records come before a later split.
    if (failure != null && splits.get(failure.place().split()).start() > 0) {
      throw new FailedRunException(failure.problem().describe(where(failure.place())));
    }
    new ReadReports(List.of(report)).throwFirstFailure();
    out.accept(sink.records);
  }

  private String where(Place place) {
    return splits.get(place.split()).file().name() + ", offset " + place.offset();
  }

  private static final class Sink<T> implements RecordSink {
    private final Share share;
    private final Function<DataRecord, T> toElement;
    private final Chunks<T> out;
    private List<KV<@Nullable T, @Nullable BadRecord>> records = new ArrayList<>();
    private int kept;
    private long bytes;
    private boolean closed;

    Sink(Share share, Function<DataRecord, T> toElement, Chunks<T> out) {
      this.share = share;
      this.toElement = toElement;
      this.out = out;
    }

    @Override
    public void accept(DataRecord record) {
      int size = 0;
      for (int i = 0; i < record.root().size(); i++) {
        size += record.field(i).length();
      }
      add(KV.of(toElement.apply(record), null), size);
    }

    @Override
    public void reject(BadDataException problem, RecordOrigin origin) {
      Value raw = origin.original();
      byte[] original = Arrays.copyOfRange(raw.bytes(), raw.offset(), raw.offset() + raw.length());
      BadRecord.Record record =
          BadRecord.Record.builder()
              .setHumanReadableJsonRecord(new String(original, UTF_8))
              .addCoderAndEncodedRecord(ByteArrayCoder.of(), original)
              .build();
      add(
          KV.of(null, BadRecords.of(record, share.where(origin.place()), problem)),
          original.length);
      keep();
    }

    private void add(KV<@Nullable T, @Nullable BadRecord> record, int size) {
      records.add(record);
      bytes += size;
    }

    @Override
    public void discard() {
      records.subList(kept, records.size()).clear();
    }

    @Override
    public void keep() {
      if (records.size() >= CHUNK_RECORDS || bytes > CHUNK_BYTES) {
        closed = !out.accept(records);
        records = new ArrayList<>(CHUNK_RECORDS);
        bytes = 0;
      }
      kept = records.size();
    }

    @Override
    public boolean isSatisfied() {
      return closed;
    }
  }
}

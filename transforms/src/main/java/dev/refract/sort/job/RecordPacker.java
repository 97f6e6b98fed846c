package dev.refract.sort.job;

import dev.refract.files.job.Job;
import dev.refract.files.read.BatchReader;
import dev.refract.files.read.Place;
import dev.refract.files.read.RecordOrigin;
import dev.refract.format.RecordEncoder;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.DataRecord;
import dev.refract.schemas.Demand;
import dev.refract.schemas.DemandLevel;
import dev.refract.schemas.RecordSchema;
import dev.refract.steps.chain.StepChain;
import dev.refract.steps.chain.ValueBytes;
import java.util.stream.IntStream;

/**
 * Packs what the merge's steps need of a record, for {@link RecordUnpacker}: its native bytes if it
 * has them, the fields in demand, its place in the input, and its original if a reject would show
 * that.
 */
final class RecordPacker implements RecordEncoder {
  private final RecordOrigin origin;
  private final boolean keepsOriginal;
  private final Demand demand;
  private final int[] besideNative;
  private final int[] fields;

  /** Packs the records that the reader's chain puts out. */
  RecordPacker(Job job, BatchReader reader) {
    origin = reader;
    keepsOriginal = job.reading().errors().keepsRejects();
    RecordSchema schema = reader.chain().schema();
    StepChain late = new StepChain(schema);
    job.steps().addLate(late);
    // A block that the late steps' filter rules out still counts in its group.
    demand = late.connect(job.formatter().createEncoder().demand(), record -> {}).withFilter(null);
    DataRecord record = new DataRecord(schema, demand);
    besideNative = needed(record, true);
    fields = needed(record, false);
  }

  static int[] needed(DataRecord record, boolean withNative) {
    return IntStream.range(0, record.schema().fields().size())
        .filter(i -> record.level(i, withNative) != DemandLevel.NOTHING)
        .toArray();
  }

  @Override
  public Demand demand() {
    return demand;
  }

  @Override
  public void encode(DataRecord record, ByteBuilder out) {
    ValueBytes.write(record.nativeBytes(), out);
    for (int field : record.nativeBytes().isNull() ? fields : besideNative) {
      ValueBytes.write(record.field(field), out);
    }
    Place place = origin.place();
    out.appendVarint(place.batch());
    out.appendVarint(place.split());
    out.appendVarint(place.offset());
    out.appendVarint(place.line());
    out.appendVarint(place.line() > 0 ? 0 : place.record());
    if (keepsOriginal) {
      ValueBytes.write(origin.original(), out);
    }
  }
}

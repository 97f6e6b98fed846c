package dev.refract.sort.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.files.job.Job;
import dev.refract.files.job.PartSink;
import dev.refract.files.job.Partitioner;
import dev.refract.files.job.WrittenPart;
import dev.refract.files.read.Counts;
import dev.refract.files.read.ReadReport;
import dev.refract.files.read.RecordFlow;
import dev.refract.files.read.RecordSink;
import dev.refract.files.write.PartWriter;
import dev.refract.format.RecordEncoder;
import dev.refract.schemas.Demand;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.text.Words;
import dev.refract.sort.run.Entry;
import dev.refract.sort.run.EntrySink;
import dev.refract.sort.run.Groups;
import dev.refract.sort.run.Merge;
import dev.refract.sort.shuffle.Tuning;
import dev.refract.steps.chain.StepChain;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.beam.sdk.values.KV;

/** Merges the blocks of one range of keys. */
final class RangeMerger {
  private final Sort sort;
  private final SortMessage.Range range;
  private final Job job;
  private final Iterator<KV<byte[], SortMessage>> blocks;
  private byte[] partition = {};
  private long pastLimit;

  /** Takes a range and then its blocks by first key, and reads them once only. */
  RangeMerger(Sort sort, Iterable<KV<byte[], SortMessage>> messages) {
    this.sort = sort;
    blocks = messages.iterator();
    range = (SortMessage.Range) blocks.next().getValue();
    job = range.job();
  }

  /** Writes a temporary part, and gives its result after any that the range carried. */
  List<WrittenPart> write() {
    List<WrittenPart> results = new ArrayList<>(range.earlier());
    results.add(Tuning.inTurn(job.target().staging(), this::writePart));
    return results;
  }

  /** Runs the late steps, and sorts what comes of them by partition. */
  List<SortMessage> sortAgain(Sort second) {
    return Tuning.inTurn(
        job.target().staging(),
        () -> {
          StepChain late = new StepChain(sortedSchema());
          RecordEncoder encoder = job.formatter().createEncoder();
          int task = range.tasksBefore() + range.index();
          RunSorter sorter =
              new RunSorter(
                  second, job, task, range.ranges(), job.steps().addLate(late), null, encoder);
          ReadReport report = shape(late, encoder.demand(), sorter, () -> {});
          return sorter.finish(new WrittenPart(job, task, 0, report, null), range.earlier());
        });
  }

  private WrittenPart writePart() throws IOException {
    try (PartWriter part = new PartWriter(job.target(), job.formatter(), range.ranges())) {
      ReadReport report;
      if (sort.shapesInMerge()) {
        StepChain late = new StepChain(sortedSchema());
        job.steps().addLate(late);
        PartSink sink = new PartSink(job, part, false);
        report = shape(late, sink.demand(), sink, part::allowCut);
      } else {
        report = copy(part);
      }
      return new WrittenPart(
          job,
          range.tasksBefore() + range.index(),
          range.tasksBefore() + range.ranges(),
          report,
          part.finishAs(range.index()));
    }
  }

  /** Appends records that are already in the output's format. */
  private ReadReport copy(PartWriter part) throws IOException {
    Groups groups = new Groups(sort.limitPerGroup(), sort.limit());
    boolean partitioned = job.steps().isPartitioned();
    boolean followsGroups = groups.isLimited() || job.target().shards() > 1;
    merge(
        (bytes, at) -> {
          if (followsGroups) {
            if (!groups.keeps(bytes, at)) {
              return;
            }
            if (groups.startsGroup()) {
              part.allowCut();
            }
          }
          if (partitioned) {
            followPartition(bytes, at + Entry.HEADER, part);
          }
          int ahead = Entry.HEADER + Entry.keyLength(bytes, at);
          part.append(bytes, at + ahead, Entry.size(bytes, at) - ahead);
        });
    return ReadReport.of(Counts.ofDropped(groups.dropped()));
  }

  private void followPartition(byte[] bytes, int key, PartWriter part) {
    if (partition.length == 0 || !Words.startsWith(bytes, key, bytes.length, partition)) {
      int end = key;
      while (bytes[end] != Partitioner.END) {
        end++;
      }
      partition = Arrays.copyOfRange(bytes, key, end + 1);
      part.startPartition(new String(bytes, key, end - key, UTF_8));
    }
  }

  private RecordSchema sortedSchema() {
    return new StepChain(job.reading().output()).addAll(job.steps().early()).schema();
  }

  /** Takes packed records through the late steps to a sink. */
  private ReadReport shape(StepChain late, Demand demand, RecordSink sink, Runnable betweenGroups)
      throws IOException {
    Groups groups = new Groups(sort.limitPerGroup());
    RecordFlow flow =
        new RecordFlow(
            late.limitTo(sort.limit()), demand, sink, job.reading(), job.target().staging());
    RecordUnpacker records = new RecordUnpacker(sortedSchema(), flow.demand());
    try (flow) {
      merge(
          (bytes, at) -> {
            if (flow.isDone()) {
              pastLimit++;
            } else if (groups.keeps(bytes, at)) {
              if (groups.startsGroup()) {
                late.startGroup();
                betweenGroups.run();
              }
              flow.publish(
                  records.unpack(bytes, at + Entry.HEADER + Entry.keyLength(bytes, at)), records);
            }
          });
    }
    return flow.report(ReadReport.Source.NONE, Counts.ofDropped(groups.dropped() + pastLimit));
  }

  private void merge(EntrySink sink) throws IOException {
    try (Merge merge =
        new Merge(
            sort.tuning().memory(),
            sort.tuning().blockSize(),
            sort.spill(),
            () ->
                blocks.hasNext()
                    ? ((SortMessage.Sorted) blocks.next().getValue()).block()
                    : null)) {
      merge.drain(sink);
    }
  }
}

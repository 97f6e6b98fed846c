package dev.refract.files.read;

import dev.refract.files.read.ReadReport.Failure;
import dev.refract.files.write.Staging;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.DataRecord;
import dev.refract.schemas.Demand;
import dev.refract.steps.chain.StepChain;
import java.io.Closeable;
import org.jspecify.annotations.Nullable;

/** Takes one task's records through a chain of steps to a sink, and applies the error rules. */
public final class RecordFlow implements Closeable {
  private final StepChain chain;
  private final RecordSink sink;
  private final ErrorRules rules;
  private final Demand demand;
  private final @Nullable RejectsFile rejects;
  private long rejected;
  private @Nullable Failure firstRejected;
  private @Nullable Failure failure;

  /** Under the policy CONTINUE, bad records go to the staging directory, if there is one. */
  public RecordFlow(
      StepChain chain,
      Demand sinkDemand,
      RecordSink sink,
      ReadSettings settings,
      @Nullable Staging staging) {
    this.chain = chain;
    this.sink = sink;
    rules = settings.errors();
    demand = chain.connect(sinkDemand, sink::accept);
    rejects =
        staging != null && rules.keepsRejects()
            ? new RejectsFile(staging, settings.options().maxRecordSize())
            : null;
  }

  /** What the steps and the sink need of each record. */
  public Demand demand() {
    return demand;
  }

  public void publish(DataRecord record, RecordOrigin origin) {
    try {
      chain.process(record);
    } catch (BadDataException e) {
      sink.discard();
      reject(e, origin);
      return;
    }
    sink.keep();
  }

  void reject(BadDataException problem, RecordOrigin origin) {
    BadDataException fatal = rules.fatal(problem, ++rejected);
    if (fatal != null) {
      fail(origin.place(), fatal);
      return;
    }
    if (firstRejected == null) {
      firstRejected = new Failure(origin.place(), problem);
    }
    sink.reject(problem, origin);
    if (rejects != null) {
      rejects.add(problem, origin);
    }
  }

  void fail(Place place, BadDataException problem) {
    failure = new Failure(place, problem);
  }

  /** Whether to give it no more records, because one has failed the run or it has enough. */
  public boolean isDone() {
    return failure != null || chain.isFull() || sink.isSatisfied();
  }

  /** Reports its own counts, added to those of the records' source. */
  public ReadReport report(ReadReport.Source source, Counts ofSource) {
    Counts own = new Counts(0, rejected, chain.filtered(), chain.added(), chain.dropped(), 0, 0);
    return new ReadReport(
        source,
        own.plus(ofSource),
        rejects == null ? null : rejects.path(),
        firstRejected,
        failure);
  }

  @Override
  public void close() {
    if (rejects != null) {
      rejects.close();
    }
  }
}

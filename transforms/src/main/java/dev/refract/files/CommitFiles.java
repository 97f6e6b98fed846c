package dev.refract.files;

import dev.refract.engine.EngineTraits;
import dev.refract.files.graph.Stages;
import dev.refract.files.job.Job;
import dev.refract.files.job.RunOutputs;
import dev.refract.files.job.WrittenPart;
import dev.refract.files.read.Counts;
import dev.refract.files.read.ReadReports;
import dev.refract.files.write.Part;
import dev.refract.files.write.Publisher;
import dev.refract.files.write.Rejects;
import dev.refract.files.write.Staging;
import dev.refract.schemas.FailedRunException;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;

/** Publishes the parts, or none of them if one is missing or the input was bad. Safe to retry. */
@Internal
public final class CommitFiles extends PTransform<PCollection<WrittenPart>, PCollection<Summary>> {
  private static final long serialVersionUID = 1;

  private record Published(Summary summary, Set<Staging> stagings) implements Serializable {}

  private CommitFiles() {}

  public static CommitFiles create() {
    return new CommitFiles();
  }

  @Override
  public PCollection<Summary> expand(PCollection<WrittenPart> parts) {
    if (EngineTraits.of(parts.getPipeline()).inProcess()) {
      return Stages.gather(
          "Publish",
          parts,
          WrittenPart::index,
          Summary.class,
          all -> List.of(cleanUp(publish(all))));
    }
    // A launcher that cleans up lets the journal outlast every stage. An engine that loses a worker
    // at the very end can then still tell the run's own output from another's.
    boolean keepsJournal =
        RunOutputs.isWatched(parts.getPipeline())
            && EngineTraits.of(parts.getPipeline()).recomputes();
    // A retry of the publishing goes by its journal, so that must outlast the step.
    PCollection<Published> published =
        Stages.gather(
            "Publish", parts, WrittenPart::index, Published.class, all -> List.of(publish(all)));
    return Stages.apply(
        "CleanUp",
        Stages.spread("Checkpoint", published, done -> 0),
        Summary.class,
        done -> List.of(cleanUp(keepsJournal ? new Published(done.summary(), Set.of()) : done)));
  }

  private static Published publish(List<WrittenPart> all) {
    Job job = all.get(0).job();
    // More than one only if the engine lost the plan and made it again.
    Set<Staging> stagings =
        all.stream().map(part -> part.job().target().staging()).collect(Collectors.toSet());
    return job.target()
        .staging()
        .guard(
            () -> {
              ReadReports reports = new ReadReports(all.stream().map(WrittenPart::report).toList());
              List<Part> parts =
                  all.stream().flatMap(written -> Stream.ofNullable(written.part())).toList();
              Summary summary = summarize(job, reports, parts, 0);
              try {
                reports.check(job.reading());
                checkComplete(all, summary);
              } catch (FailedRunException e) {
                for (Staging staging : stagings) {
                  staging.discard();
                }
                throw e;
              }
              int files =
                  new Publisher(job.target())
                      .publish(
                          job.formatter(),
                          parts,
                          new Rejects(summary.rejected(), reports::writeRejects));
              return new Published(summarize(job, reports, parts, files), stagings);
            });
  }

  private static Summary summarize(Job job, ReadReports reports, List<Part> parts, int files) {
    Counts counts = reports.counts();
    Job.Inputs inputs = job.inputs();
    return new Summary(
        counts.read(),
        parts.stream().mapToLong(Part::records).sum(),
        counts.rejected(),
        counts.dropped(),
        counts.nulledFields(),
        reports.unmatchedFields(),
        counts.filtered(),
        counts.added(),
        counts.emptyRows(),
        new Summary.Details(
            inputs.files(),
            inputs.skipped(),
            files,
            counts.rejected() > 0 && !job.target().isDryRun() ? job.target().rejects() : null,
            Stream.concat(inputs.notes().stream(), reports.notes().stream()).distinct().toList()));
  }

  private static void checkComplete(List<WrittenPart> all, Summary summary) {
    for (int i = 0; i < all.size(); i++) {
      WrittenPart part = all.get(i);
      if (part.index() != i
          || part.count() != all.size()
          || part.job().fingerprint() != all.get(0).job().fingerprint()) {
        throw new FailedRunException(
            "the workers' results do not make one whole, so nothing was published; the input may have changed during the run");
      }
    }
    if (summary.read() + summary.added()
        != summary.written() + summary.rejected() + summary.filtered() + summary.dropped()) {
      throw new FailedRunException(
          "the counts do not add up (" + summary + "), so nothing was published");
    }
  }

  private static Summary cleanUp(Published published) throws IOException {
    for (Staging staging : published.stagings()) {
      staging.remove();
    }
    published.summary().toMetrics().report();
    return published.summary();
  }
}

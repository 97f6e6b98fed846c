package dev.refract.pipelines;

import dev.refract.files.FileOutput;
import dev.refract.files.Summary;
import dev.refract.sort.SortFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "sort",
    header = {
      "Examples:",
      "  refract sort events.avro --group-by Id --order-by TimeStamp --to avro -o sorted/",
      "  refract sort clicks.csv --group-by user --order-by ts --select '*, running_sum(",
      "    CASE WHEN epoch(ts) - epoch(lag(ts)) > 1800 THEN 1 ELSE 0 END) AS session'",
      ""
    },
    description = {
      "Sorts record files by group, then within each group, then by place in the input.",
      "FIELDS is a comma-separated list of names or JSON paths. Each may end in :asc (default) or",
      ":desc, :nulls-last (default) or :nulls-first, and :text to compare its values as text.",
      "In --select and --qualify, row_number(), lag(x), first_value(x) and running_sum(x) go along",
      "each group. The second example numbers each user's sessions from 0."
    })
final class SortCommand extends ReadingCommand {
  @Option(
      names = "--group-by",
      paramLabel = "FIELDS",
      description = "What the records of a group have in common. A group lies in one part.")
  List<String> groupBy = new ArrayList<>();

  @Option(
      names = "--order-by",
      paramLabel = "FIELDS",
      required = true,
      description = "What orders the records of a group.")
  List<String> orderBy = new ArrayList<>();

  @Option(
      names = "--limit-per-group",
      paramLabel = "N",
      description = "Keep only each group's first N records.")
  @Nullable Long limitPerGroup;

  @Option(
      names = "--qualify",
      paramLabel = "EXPR",
      description = "A filter after --limit-per-group and --select, as in \"row_number() = 1\".")
  @Nullable String qualify;

  @Override
  PTransform<PBegin, PCollection<Summary>> transform(FileOutput files, Scratch scratch)
      throws IOException {
    SortFiles sort =
        SortFiles.of(toFileInput(scratch), files)
            .groupBy(String.join(",", groupBy))
            .orderBy(String.join(",", orderBy));
    sort = qualify == null ? sort : sort.qualify(qualify);
    sort = limitPerGroup == null ? sort : sort.withLimitPerGroup(limitPerGroup);
    return reshape.applyTo(sort, tupleStep());
  }
}

package dev.refract.pipelines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.refract.files.FileOutput;
import dev.refract.files.Summary;
import dev.refract.launch.Locations;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.FailedRunException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options of every command that writes files. */
final class OutputOptions {
  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUTPUT",
      description = "A file, or a directory if it ends in / (default: standard output).")
  @Nullable String output;

  @Option(
      names = "--to",
      paramLabel = "FORMAT",
      description =
          "The output's format, as in jsonl or csv.gz (default: by its extension, or csv).")
  @Nullable String to;

  @Option(
      names = "--shards",
      paramLabel = "N",
      description = "The number of parts in an output directory.")
  @Nullable Integer shards;

  @Option(
      names = "--overwrite",
      description = "Replace earlier output, once all the new data is written.")
  boolean overwrite;

  @Option(
      names = "--partition-by",
      paramLabel = "LIST",
      description =
          "Write a directory for each value of some fields or expressions, as in date(ts) AS day. Days are in UTC unless the schema has a zone.")
  @Nullable String partitionBy;

  @Option(
      names = "--overwrite-partitions",
      description = "Replace the partitions that this run has records for, and no others.")
  boolean overwritePartitions;

  @Option(
      names = "--append",
      description = "Add the input files that the table does not hold yet. Safe to run again.")
  boolean append;

  @Option(
      names = "--new-columns",
      description = "Let --append or --overwrite-partitions add fields that the table lacks.")
  boolean newColumns;

  @Option(
      names = "--dry-run",
      description = "Read and check everything, print the summary, and write no output.")
  boolean dryRun;

  @Option(
      names = "--rejects",
      paramLabel = "FILE",
      description = "Where --on-error continue puts bad records (default: beside the output).")
  @Nullable String rejects;

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Write the run's status and counts there as JSON, after a failure too.")
  @Nullable String report;

  @Spec(Spec.Target.MIXEE)
  @Nullable CommandSpec command;

  private @Nullable String stdoutFile;

  /** For standard output, the pipeline writes a file that {@link #deliver} then prints. */
  FileOutput toFileOutput(Scratch scratch) throws IOException {
    Placement placement = scratch.placement;
    rejects = rejects == null ? null : placement.locate(rejects);
    if (output == null && placement.template().isPresent()) {
      return configure(FileOutput.to(placement.template().get().output()));
    }
    if (output != null && !output.equals("-") && !output.equals("/dev/stdout")) {
      return configure(FileOutput.to(placement.locate(output)));
    }
    if (partitionBy != null || append || overwritePartitions) {
      throw new ConfigurationException("a table needs a directory, as in -o table/");
    }
    placement.requireEmbedded("standard output", "name a file or a directory with -o");
    stdoutFile = scratch.newFile("standard output").toString();
    return configure(FileOutput.to(stdoutFile));
  }

  /** Applies every option but the path. */
  private FileOutput configure(FileOutput path) {
    FileOutput files = path.withOptions(FormatFlags.read(requireNonNull(command)));
    files = to == null ? files : files.withFormat(to);
    files = shards == null ? files : files.withShards(shards);
    files = rejects == null ? files : files.withRejects(rejects);
    files = partitionBy == null ? files : files.withPartitionBy(partitionBy);
    files = overwritePartitions ? files.withOverwritePartitions() : files;
    files = append ? files.withAppend() : files;
    files = newColumns ? files.withNewColumns() : files;
    files = dryRun ? files.withDryRun() : files;
    return overwrite ? files.withOverwrite() : files;
  }

  /** Prints what was meant for the standard streams. Returns false if the reader has gone. */
  boolean deliver(Summary summary) throws IOException {
    if (stdoutFile == null || dryRun) {
      return true;
    }
    String badRecords = summary.details().rejects();
    if (badRecords != null && rejects == null) {
      Files.copy(Path.of(badRecords), System.err);
    }
    try (InputStream in = Files.newInputStream(Path.of(stdoutFile))) {
      IOUtils.copy(in, Console.OUT, 1 << 16);
      return true;
    } catch (IOException e) {
      if (Console.isClosedPipe(e)) {
        return false;
      }
      throw new FailedRunException("cannot write to standard output: " + Locations.describe(e), e);
    }
  }

  /** Where kept rejects are, for the summary; nothing if they went to standard error. */
  Optional<String> rejectsFile(Summary summary) {
    return Optional.ofNullable(summary.details().rejects())
        .filter(path -> rejects != null || stdoutFile == null)
        .map(this::asTyped);
  }

  /** The run resolved the path, and the user would rather see it as they typed it. */
  private String asTyped(String path) {
    if (rejects != null) {
      return rejects;
    }
    if (output == null || Locations.hasScheme(path)) {
      return path;
    }
    Path name = Path.of(path).getFileName();
    return Stream.of(Path.of(output).resolve(name), Path.of(output).resolveSibling(name))
        .filter(Files::exists)
        .findFirst()
        .map(Path::toString)
        .orElse(path);
  }

  void writeReport(String json) {
    try {
      if (report != null) {
        Locations.write(report, json.getBytes(UTF_8));
      }
    } catch (IOException e) {
      throw new FailedRunException(
          "cannot write the report " + report + ": " + Locations.describe(e), e);
    }
  }
}

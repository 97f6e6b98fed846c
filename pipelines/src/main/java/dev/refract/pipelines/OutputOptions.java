package dev.refract.pipelines;

import static java.util.Objects.requireNonNull;

import dev.refract.files.FileOutput;
import dev.refract.files.storage.Storage;
import dev.refract.files.write.Target;
import dev.refract.schemas.FailedRunException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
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
      names = "--rejects",
      paramLabel = "FILE",
      description = "Where --on-error continue puts bad records (default: beside the output).")
  @Nullable String rejects;

  @Spec(Spec.Target.MIXEE)
  @Nullable CommandSpec command;

  private @Nullable String forStdout;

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
    placement.requireEmbedded("standard output", "name a file or a directory with -o");
    forStdout = scratch.newFile("standard output").toString();
    return configure(FileOutput.to(forStdout));
  }

  /** Applies every option but the path. */
  FileOutput configure(FileOutput path) {
    FileOutput files = path.withOptions(FormatFlags.read(requireNonNull(command)));
    files = to == null ? files : files.withFormat(to);
    files = shards == null ? files : files.withShards(shards);
    files = rejects == null ? files : files.withRejects(rejects);
    return overwrite ? files.withOverwrite() : files;
  }

  /** Prints what was meant for the standard streams. Returns false if the reader has gone. */
  boolean deliver(Console console) throws IOException {
    if (forStdout == null) {
      return true;
    }
    Path badRecords = Path.of(Target.defaultRejects(forStdout, false));
    if (Files.exists(badRecords)) {
      Files.copy(badRecords, console.err());
    }
    try (InputStream in = Files.newInputStream(Path.of(forStdout))) {
      org.apache.commons.io.IOUtils.copy(in, console.out(), 1 << 16);
      console.out().flush();
      return true;
    } catch (IOException e) {
      if (Console.isClosedPipe(e)) {
        return false;
      }
      throw new FailedRunException("cannot write to standard output: " + Storage.describe(e), e);
    }
  }

  /** Where kept rejects are, for the summary; nothing if they went to standard error. */
  Optional<String> rejectsFile() throws IOException {
    if (rejects != null || forStdout != null || output == null) {
      return Optional.ofNullable(rejects);
    }
    return Optional.of(
        Target.defaultRejects(
            output,
            Storage.of(output).stat(output).filter(Storage.Entry::isDirectory).isPresent()));
  }
}

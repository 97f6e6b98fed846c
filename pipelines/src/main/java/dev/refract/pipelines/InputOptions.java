package dev.refract.pipelines;

import static java.util.Objects.requireNonNull;

import dev.refract.files.ErrorPolicy;
import dev.refract.files.FileInput;
import dev.refract.files.SchemaFiles;
import dev.refract.files.Summary;
import dev.refract.launch.Locations;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.FailedRunException;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The options of every command that reads files. */
final class InputOptions {
  enum BadField {
    REJECT,
    NULL
  }

  @Parameters(
      paramLabel = "INPUT",
      description = "Files, globs, directories, or - for standard input.")
  List<String> inputs = new ArrayList<>();

  @Option(names = "--input", paramLabel = "INPUT", description = "An INPUT, as an option.")
  List<String> namedInputs = new ArrayList<>();

  @Option(
      names = "--from",
      paramLabel = "FORMAT",
      description = "The input's format (default: by its extension or first bytes).")
  @Nullable String from;

  @Option(
      names = "--schema",
      paramLabel = "FILE",
      description =
          "A schema.json or .avsc, or classpath:NAME (default: the input's own, or inferred).")
  @Nullable String schema;

  @Option(
      names = "--on-error",
      paramLabel = "fail|continue|ignore",
      description = "Stop at a bad record (default), set it aside in the rejects, or drop it.")
  ErrorPolicy onError = ErrorPolicy.FAIL;

  @Option(
      names = "--max-errors",
      paramLabel = "COUNT",
      description = "Fail past this many bad records, or this share of them, as in 1%%.")
  @Nullable String maxErrors;

  @Option(
      names = "--on-bad-field",
      paramLabel = "reject|null",
      description = "A bad value makes its record bad (default), or becomes null.")
  BadField onBadField = BadField.REJECT;

  @Spec(Spec.Target.MIXEE)
  @Nullable CommandSpec command;

  private @Nullable FileInput configured;

  FileInput toFileInput(Scratch scratch) throws IOException {
    List<String> paths = new ArrayList<>();
    Map<String, String> labels = new HashMap<>();
    for (String input : Stream.concat(inputs.stream(), namedInputs.stream()).toList()) {
      paths.add(
          input.equals("-") || isPipe(input)
              ? copyToFile(input, scratch, labels)
              : scratch.placement.locate(input));
    }
    if (paths.isEmpty() && scratch.placement.template().isPresent()) {
      return configure(FileInput.from(scratch.placement.template().get().input()));
    }
    if (paths.isEmpty()) {
      throw new ConfigurationException(
          "no input is named; give a file, a glob, a directory, or - for standard input");
    }
    return configure(FileInput.from(paths.toArray(String[]::new)).withLabels(labels));
  }

  /** Applies every option but the paths. */
  private FileInput configure(FileInput paths) {
    FileInput input =
        paths.withOptions(FormatFlags.read(requireNonNull(command))).withErrorPolicy(onError);
    input = maxErrors == null ? input : withMaxErrors(input, maxErrors);
    input = from == null ? input : input.withFormat(from);
    input = schema == null ? input : input.withSchema(SchemaFiles.read(schema, Console::warn));
    configured = onBadField == BadField.NULL ? input.withBadFieldsAsNull() : input;
    return configured;
  }

  private static FileInput withMaxErrors(FileInput input, String most) {
    if (most.matches("\\d{0,3}\\.?\\d{1,12}%")) {
      return input.withMaxErrorPercent(Double.parseDouble(most.replace("%", "")));
    }
    if (!most.matches("-?\\d{1,18}")) {
      throw new ConfigurationException(
          "--max-errors is " + most + ", expected a count, or a share such as 1%");
    }
    return input.withMaxErrors(Long.parseLong(most));
  }

  /** Notes on the schema's fields that a finished run did not find in this input. */
  List<String> notes(Summary summary) {
    return UnmatchedNotes.of(summary.unmatchedFields(), requireNonNull(configured));
  }

  private static boolean isPipe(String input) {
    File file = new File(input);
    return file.exists() && !file.isFile() && !file.isDirectory();
  }

  /** A stream can be read only once, and by one worker, so it is put in a file first. */
  private static String copyToFile(String input, Scratch scratch, Map<String, String> labels)
      throws IOException {
    String label = input.equals("-") ? "standard input" : input;
    scratch.placement.requireEmbedded(label, "save it to a file that they can read, and name that");
    // The number keeps the names apart, and the rest keeps the extension.
    Path copy = scratch.newFile(labels.size() + new File(input).getName());
    InputStream in = input.equals("-") ? System.in : new FileInputStream(input);
    try (in) {
      Files.copy(in, copy);
    } catch (IOException e) {
      throw new FailedRunException(
          "cannot copy "
              + label
              + " to the temporary directory: "
              + Locations.describe(e)
              + "\n  Try: make room there, or name another place, as in JAVA_OPTS=-Djava.io.tmpdir=DIR.",
          e);
    }
    labels.put(copy.toString(), label);
    return copy.toString();
  }
}

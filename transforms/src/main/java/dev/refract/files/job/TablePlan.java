package dev.refract.files.job;

import static dev.refract.files.job.ExistingTable.namesOf;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.refract.files.storage.Storage;
import dev.refract.files.write.LandedFiles;
import dev.refract.files.write.Landing;
import dev.refract.files.write.OtherRuns;
import dev.refract.files.write.TableDescription;
import dev.refract.files.write.Target;
import dev.refract.format.DataFormat;
import dev.refract.format.FormatOptions;
import dev.refract.format.Option;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.Demand;
import dev.refract.schemas.FailedRunException;
import dev.refract.schemas.Field;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.file.SchemaPrinter;
import dev.refract.steps.RecordStep;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds a run to the format, partitioning and types of the table that it adds to, and tells it
 * which inputs the table has already. For any other output it does nothing.
 */
public final class TablePlan implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int LOOKS = 3;

  private final OutputSpec output;
  private final String directory;
  private final @Nullable TableDescription remembered;
  private final @Nullable ExistingTable table;

  private TablePlan(
      OutputSpec given,
      String directory,
      @Nullable TableDescription remembered,
      @Nullable ExistingTable table) {
    this.directory = directory;
    this.remembered = remembered;
    this.table = table;
    this.output = table == null ? given : withSettingsOf(table, given);
  }

  /** Looks at the table, after finishing any update that was killed while it published. */
  public static TablePlan of(OutputSpec output) {
    if (!output.mode().updatesTable()) {
      return new TablePlan(output, "", null, null);
    }
    OutputPlan plan = new OutputPlan(output);
    for (int look = 1; ; look++) {
      try {
        String directory = plan.directory();
        if (!output.isDryRun()) {
          OtherRuns.recover(directory, output.label(), output.mode());
        }
        TableDescription remembered = LandedFiles.descriptionOf(directory).orElse(null);
        return new TablePlan(
            output, directory, remembered, ExistingTable.find(directory, remembered).orElse(null));
      } catch (FailedRunException e) {
        // Another run may have begun to publish meanwhile. The next look waits for it.
        if (look == LOOKS) {
          throw e;
        }
      } catch (IOException e) {
        throw plan.cannotWrite(e);
      }
    }
  }

  private static OutputSpec withSettingsOf(ExistingTable table, OutputSpec given) {
    DataFormat format = table.newestPart().format();
    Map<String, String> options = new HashMap<>(table.options());
    for (Map.Entry<String, String> option : writeOptions(format, given).entrySet()) {
      if (format.isText()
          && table.isRemembered()
          && !option.getValue().equals(options.get(option.getKey()))) {
        throw refusal(
            given,
            "its files were not written with this --" + option.getKey(),
            "leave the option out");
      }
    }
    options.putAll(given.options().values());
    OutputSpec output =
        given.with(
            given.format() == null || format.name().equalsIgnoreCase(given.format())
                ? table.format()
                : given.format(),
            new FormatOptions(options),
            given.partitionBy() == null && !table.partitionBy().isEmpty()
                ? table.partitionBy()
                : given.partitionBy());
    String asked = output.partFormat();
    if (!asked.equals(table.format())) {
      throw refusal(
          given,
          "its format is " + table.format() + ", not " + asked,
          "leave out --to and --codec");
    }
    return output;
  }

  private static Map<String, String> writeOptions(DataFormat format, OutputSpec output) {
    Map<String, String> options = new HashMap<>(output.options().values());
    options.keySet().retainAll(format.writeOptions().stream().map(Option::name).toList());
    return options;
  }

  /** The output's settings, with the table's own where they were left out. */
  public OutputSpec output() {
    return output;
  }

  /** Settles the output for one run, and refuses it if it is in the way. */
  public Target target(boolean keepsRejects, boolean inProcess) {
    return new OutputPlan(output).resolve(keepsRejects, inProcess);
  }

  /** The fields of the table's files, if it exists and has any. */
  Optional<RecordSchema> schema() {
    return Optional.ofNullable(table == null ? null : table.schema());
  }

  List<Field> partitionFields() {
    return table == null ? List.of() : table.partitionFields();
  }

  /**
   * The last step of a run that adds to a table. It takes records with their partition fields last,
   * and gives them the table's fields and types.
   */
  public Optional<RecordStep> step(List<String> partitionNames) {
    requirePartitioning(partitionNames);
    boolean isFlat = table != null && !keepsNesting(table.newestPart().format());
    return schema()
        .map(
            schema ->
                new FitToTable(
                    output.label(), schema, partitionFields(), isFlat, output.allowsNewColumns()));
  }

  /** Tells which matched files to skip. It throws for a landed file that has changed. */
  public Predicate<Storage.Entry> landed() {
    try {
      return output.appends()
          ? LandedFiles.skipped(directory, new OutputPlan(output).staging())
          : file -> false;
    } catch (IOException e) {
      throw new OutputPlan(output).cannotWrite(e);
    }
  }

  /**
   * Checks what is about to be written, and stages what the table is to remember of it.
   *
   * @param written the fields of the files, without the partition fields
   * @param inputs the files whose records the table will then hold
   */
  public Target begin(
      Target target, RecordSchema written, List<Field> partitions, List<Storage.Entry> inputs) {
    if (!output.isTable()) {
      return target;
    }
    requirePartitioning(namesOf(partitions));
    List<String> own = schema().map(schema -> namesOf(schema.fields())).orElse(List.of());
    List<String> names = namesOf(written.fields());
    boolean keepsFields = schema().isEmpty() || names.equals(own);
    if (!keepsFields && !(output.allowsNewColumns() && names.containsAll(own))) {
      throw refusal(
          output, "its fields are " + own + ", not " + names, "give the records the same fields");
    }
    return target
        .staging()
        .guard(
            () -> {
              if (table != null
                  && !table.isRemembered()
                  && keepsFields
                  && target.format().isText()) {
                requireSameText(table, written);
              }
              TableDescription description =
                  table != null && remembered != null && keepsFields
                      ? remembered
                      : describe(target.format(), written, partitions);
              return target.isDryRun()
                  ? target
                  : target.withLanding(Landing.stage(target, remembered, description, inputs));
            });
  }

  private void requirePartitioning(List<String> names) {
    if (table != null && !names.equals(namesOf(table.partitionFields()))) {
      throw refusal(
          output,
          (table.partitionFields().isEmpty()
                  ? "it has no partitions"
                  : "it is partitioned by " + namesOf(table.partitionFields()))
              + ", but this run partitions by "
              + names,
          names.isEmpty() ? "give the same --partition-by" : "leave out --partition-by");
    }
    for (String name : names) {
      if (name.startsWith("_") || name.startsWith(".")) {
        throw new ConfigurationException(
            "the partition field "
                + name
                + " would make hidden directories, which other tools skip; rename it with AS");
      }
    }
  }

  /**
   * Text with no memory shows its separator and whether it has a header only in its first bytes.
   */
  private void requireSameText(ExistingTable existing, RecordSchema written) throws IOException {
    DataFormat format = existing.newestPart().format();
    if (keepsNesting(format)) {
      return;
    }
    String header =
        new String(format.createFormatter(written, output.options(), 0).header(), ISO_8859_1)
            .strip();
    try (InputStream part = existing.newestPart().open(0)) {
      boolean hasHeader = existing.schema() != null;
      if (header.isEmpty() == hasHeader
          || !new String(part.readNBytes(header.length()), ISO_8859_1).equals(header)) {
        throw refusal(
            output,
            existing.newestPart().name() + " does not start as this run's parts would",
            "give the --schema, --separator and --header or --no-header that it was written with");
      }
    }
    if (header.isEmpty()) {
      FormatOptions options = FormatOptions.NONE.with("input-header", "false");
      LocalReader.of(InputSpec.of(existing.newestPart().path(), null, written, options))
          .read(Demand.VALUES, record -> {});
    }
  }

  private TableDescription describe(
      DataFormat format, RecordSchema written, List<Field> partitions) {
    List<Field> all = Stream.concat(written.fields().stream(), partitions.stream()).toList();
    return new TableDescription(
        output.partFormat(),
        writeOptions(format, output),
        Objects.toString(output.partitionBy(), ""),
        namesOf(partitions),
        all.isEmpty() ? TableDescription.NO_SCHEMA : print(written.withFields(all), format));
  }

  static String print(RecordSchema schema, DataFormat format) {
    return SchemaPrinter.ofOutput(schema, !keepsNesting(format));
  }

  private static boolean keepsNesting(DataFormat format) {
    return !format.isText() || format.copiesWithoutSchema(format);
  }

  private static ConfigurationException refusal(OutputSpec output, String reason, String remedy) {
    return new ConfigurationException(
        "cannot add to "
            + output.label()
            + ": "
            + reason
            + "\n  Try: "
            + remedy
            + ", or write a new table.");
  }
}

package dev.refract.files.job;

import dev.refract.codec.Compression;
import dev.refract.files.input.InputFile;
import dev.refract.files.input.Partition;
import dev.refract.files.storage.FileNames;
import dev.refract.files.storage.Storage;
import dev.refract.files.write.Manifest;
import dev.refract.files.write.PartitionNames;
import dev.refract.files.write.TableDescription;
import dev.refract.format.DataFormat;
import dev.refract.format.FormatOptions;
import dev.refract.format.Formats;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.FailedRunException;
import dev.refract.schemas.Field;
import dev.refract.schemas.RecordSchema;
import java.io.IOException;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The format, partitioning and types of a table that has parts. They come from its memory and its
 * newest part. A table with no memory, such as another tool's, is listed to find them.
 *
 * @param schema the fields of its files; null if neither the memory nor the part tells
 * @param isRemembered whether its memory describes it
 */
record ExistingTable(
    InputFile newestPart,
    Map<String, String> options,
    String partitionBy,
    List<Field> partitionFields,
    @Nullable RecordSchema schema,
    boolean isRemembered)
    implements Serializable {
  private static final List<String> LOGS = List.of("_delta_log", ".hoodie", "_spark_metadata");

  static Optional<ExistingTable> find(String directory, @Nullable TableDescription remembered)
      throws IOException {
    Storage storage = Storage.of(directory);
    for (String log : LOGS) {
      if (storage.stat(directory + log).isPresent()) {
        throw new ConfigurationException(
            "cannot add to "
                + directory
                + ": its readers go by the log in "
                + log
                + ", which Refract does not write\n  Try: write a new directory, and load that with the table's engine.");
      }
    }
    Optional<Storage.Entry> listed =
        remembered == null ? Optional.empty() : Manifest.newestPart(directory);
    if (remembered != null && listed.isPresent()) {
      return Optional.of(asRemembered(remembered, listed.get()));
    }
    if (!hasData(storage, directory)) {
      return Optional.empty();
    }
    String format = remembered == null ? null : formatOf(remembered).name();
    MatchedFiles parts =
        MatchFiles.of(InputSpec.of(directory, format, null, FormatOptions.NONE)).match();
    InputFile newest =
        parts.files().stream()
            .max(Comparator.comparingLong(part -> part.stored().modifiedMillis()))
            .orElseThrow();
    return Optional.of(
        remembered != null
            ? asRemembered(remembered, newest.stored())
            : asListed(directory, parts, newest));
  }

  private static boolean hasData(Storage storage, String directory) throws IOException {
    for (Storage.Entry child : storage.list(directory, "")) {
      if (!FileNames.isHidden(child.name())
          && (child.isDirectory() ? hasData(storage, child.path()) : child.size() > 0)) {
        return true;
      }
    }
    return false;
  }

  private static DataFormat formatOf(TableDescription table) {
    return Formats.named(Compression.ofOutputName(table.format()).strip(table.format()));
  }

  private static ExistingTable asRemembered(TableDescription table, Storage.Entry newest)
      throws IOException {
    InputFile part =
        new InputFile(
            newest,
            null,
            newest.path(),
            new Partition(List.of()),
            formatOf(table).name(),
            Compression.ofOutputName(table.format()),
            "UTF-8");
    if (table.schema().equals(TableDescription.NO_SCHEMA)) {
      return new ExistingTable(part, table.options(), "", List.of(), null, true);
    }
    RecordSchema all = RecordSchema.parse(table.schema());
    int inFiles = all.fields().size() - table.partitions().size();
    RecordSchema declared = all.withFields(all.fields().subList(0, inFiles));
    // A part knows nested types too, unless its format stores only keys and values.
    RecordSchema schema =
        stored(part)
            .filter(own -> namesOf(own.fields()).containsAll(namesOf(declared.fields())))
            .orElse(declared);
    List<Field> partitions = List.copyOf(all.fields().subList(inFiles, all.fields().size()));
    return new ExistingTable(part, table.options(), table.partitionBy(), partitions, schema, true);
  }

  private static ExistingTable asListed(String directory, MatchedFiles parts, InputFile newest)
      throws IOException {
    List<String> names = namesOf(parts.partitionFields().fields());
    for (InputFile part : parts.files()) {
      if (!levelsOf(directory, part).equals(names)
          || !part.formatName().equals(newest.formatName())) {
        throw new ConfigurationException(
            "cannot add to "
                + directory
                + ": it is not one table, since "
                + part.name()
                + " differs from other files in its format or its directories"
                + "\n  Try: name the table's own directory, or a new one.");
      }
    }
    if (newest
        .name()
        .substring(directory.length())
        .matches("(?s).*=\\d{4}-\\d\\d-\\d\\d( |%20)\\d\\d%3A.*")) {
      throw new ConfigurationException(
          "cannot add to "
              + directory
              + ": it is partitioned by a timestamp, and its directories do not tell in which time zone"
              + "\n  Try: write a new table, partitioned by the date and the hour.");
    }
    RecordSchema schema = stored(newest).or(() -> inferred(newest)).orElse(null);
    if (schema != null && namesOf(schema.fields()).stream().anyMatch(names::contains)) {
      schema =
          schema.withFields(
              schema.fields().stream().filter(field -> !names.contains(field.name())).toList());
    }
    String partitionBy =
        names.stream()
            .map(name -> '"' + name.replace("\"", "\"\"") + '"')
            .collect(Collectors.joining(", "));
    return new ExistingTable(
        newest, Map.of(), partitionBy, parts.partitionFields().fields(), schema, false);
  }

  private static List<String> levelsOf(String directory, InputFile part) {
    return Stream.of(FileNames.parent(part.name()).substring(directory.length()).split("/"))
        .filter(level -> !level.isEmpty())
        .map(level -> level.contains("=") ? PartitionNames.nameOf(level) : "")
        .toList();
  }

  private static Optional<RecordSchema> stored(InputFile part) throws IOException {
    return part.format().isText()
        ? Optional.empty()
        : part.format().storedSchema(List.of(part), null, FormatOptions.NONE);
  }

  /** Empty for text that does not name its fields, such as CSV with no header. */
  private static Optional<RecordSchema> inferred(InputFile part) {
    try {
      RecordSchema found =
          LocalReader.of(InputSpec.of(part.path(), null, null, FormatOptions.NONE)).schema();
      return found.fields().isEmpty()
          ? Optional.empty()
          : Optional.of(RecordSchema.parse(TablePlan.print(found, part.format())));
    } catch (ConfigurationException | FailedRunException e) {
      return Optional.empty();
    }
  }

  static List<String> namesOf(List<Field> fields) {
    return fields.stream().map(Field::name).toList();
  }

  /** As {@code --to} takes it. */
  String format() {
    return newestPart.formatName() + newestPart.compression().extension();
  }
}

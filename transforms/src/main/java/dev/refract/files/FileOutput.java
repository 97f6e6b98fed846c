package dev.refract.files;

import dev.refract.codec.Compression;
import dev.refract.files.job.OutputSpec;
import dev.refract.files.write.Staging;
import dev.refract.files.write.WriteMode;
import dev.refract.format.FormatOptions;
import dev.refract.format.Formats;
import dev.refract.schemas.ConfigurationException;
import java.io.Serializable;
import java.util.function.Consumer;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.options.ValueProvider;
import org.apache.beam.sdk.options.ValueProvider.StaticValueProvider;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.transforms.display.HasDisplayData;
import org.jspecify.annotations.Nullable;

/**
 * Where to write, and how. A path that ends in a slash, or is a directory already, gets parts and a
 * {@code _SUCCESS}; any other becomes one file. Immutable.
 *
 * <pre>{@code FileOutput.to("out/").withFormat("csv.gz").withShards(4).withOverwrite()}</pre>
 */
public final class FileOutput implements Serializable, HasDisplayData {
  private static final long serialVersionUID = 1;
  private static final int MOST_SHARDS = 100_000;

  private @Nullable ValueProvider<String> path;
  private @Nullable String format;
  private FormatOptions options = FormatOptions.NONE;
  private int shards;
  private @Nullable String partitionBy;
  private WriteMode mode = WriteMode.CREATE;
  private boolean newColumns;
  private boolean dryRun;
  private @Nullable String rejects;
  private @Nullable String run;

  private FileOutput() {}

  /** Settings whose path is given later, by {@link #withPath}. */
  public static FileOutput create() {
    return new FileOutput();
  }

  public static FileOutput to(String path) {
    return create().withPath(path);
  }

  public static FileOutput to(ValueProvider<String> path) {
    return create().withPath(path);
  }

  public FileOutput withPath(String path) {
    return withPath(StaticValueProvider.of(path));
  }

  public FileOutput withPath(ValueProvider<String> path) {
    return with(copy -> copy.path = path);
  }

  /**
   * Names the format, as in {@code jsonl} or {@code csv.gz}. Otherwise the extension does, or it is
   * CSV.
   */
  public FileOutput withFormat(String format) {
    Formats.named(Compression.ofOutputName(format).strip(format));
    return with(copy -> copy.format = format);
  }

  public FileOutput withOptions(FormatOptions options) {
    return with(copy -> copy.options = options);
  }

  /** Writes exactly this many parts. */
  public FileOutput withShards(int shards) {
    if (shards < 1 || shards > MOST_SHARDS) {
      throw new ConfigurationException(
          "--shards is " + shards + ", expected 1 to the limit of " + MOST_SHARDS);
    }
    return with(copy -> copy.shards = shards);
  }

  /** Replaces earlier output, once all the new data is written. */
  public FileOutput withOverwrite() {
    return withMode(WriteMode.OVERWRITE);
  }

  /**
   * Writes a table with a {@code name=value} directory for each partition.
   *
   * @param list fields, or expressions with {@code AS}, as in {@code "country, date(ts) AS day"}
   */
  public FileOutput withPartitionBy(String list) {
    if (list.isBlank()) {
      throw new ConfigurationException("--partition-by is empty, expected one or more fields");
    }
    return with(copy -> copy.partitionBy = list);
  }

  /** Replaces the partitions that the run has records for, and no others. */
  public FileOutput withOverwritePartitions() {
    return withMode(WriteMode.OVERWRITE_PARTITIONS);
  }

  /** Adds parts to a table, or starts one. Input files that the table holds already are skipped. */
  public FileOutput withAppend() {
    return withMode(WriteMode.APPEND);
  }

  private FileOutput withMode(WriteMode chosen) {
    if (mode != WriteMode.CREATE && mode != chosen) {
      throw new ConfigurationException(
          "give only one of --overwrite, --overwrite-partitions and --append");
    }
    return with(copy -> copy.mode = chosen);
  }

  /** Lets records add their new fields to an existing table, which otherwise refuses them. */
  public FileOutput withNewColumns() {
    return with(copy -> copy.newColumns = true);
  }

  /** Reads, checks and counts everything, but writes no output. */
  public FileOutput withDryRun() {
    return with(copy -> copy.dryRun = true);
  }

  /** Names the file for bad records under {@link ErrorPolicy#CONTINUE}. */
  public FileOutput withRejects(String rejects) {
    return with(copy -> copy.rejects = rejects);
  }

  /**
   * Names the staging directory now rather than when the pipeline runs, so that an engine which
   * runs the planning again comes to the same one. The result serves one run, so no template.
   */
  public FileOutput forOneRun() {
    return run != null ? this : with(copy -> copy.run = Staging.uniqueName());
  }

  public FormatOptions options() {
    return options;
  }

  @Internal
  public OutputSpec spec() {
    if (path == null) {
      throw new ConfigurationException("the write has no path; give one to to()");
    }
    return new OutputSpec(
        path, format, options, shards, partitionBy, mode, newColumns, dryRun, rejects, run);
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    builder
        .addIfNotNull(DisplayData.item("to", path))
        .addIfNotNull(DisplayData.item("format", format))
        .addIfNotDefault(DisplayData.item("shards", shards), 0)
        .addIfNotDefault(DisplayData.item("overwrite", mode == WriteMode.OVERWRITE), false);
  }

  private FileOutput with(Consumer<FileOutput> change) {
    FileOutput copy = new FileOutput();
    copy.path = path;
    copy.format = format;
    copy.options = options;
    copy.shards = shards;
    copy.partitionBy = partitionBy;
    copy.mode = mode;
    copy.newColumns = newColumns;
    copy.dryRun = dryRun;
    copy.rejects = rejects;
    copy.run = run;
    change.accept(copy);
    return copy;
  }
}

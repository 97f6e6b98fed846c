package dev.refract.files.job;

import dev.refract.codec.Compression;
import dev.refract.files.write.Staging;
import dev.refract.files.write.WriteMode;
import dev.refract.format.DataFormat;
import dev.refract.format.FormatOptions;
import dev.refract.format.Formats;
import dev.refract.schemas.ConfigurationException;
import java.io.Serializable;
import java.util.Locale;
import org.apache.beam.sdk.options.ValueProvider;
import org.jspecify.annotations.Nullable;

/**
 * What a {@code FileOutput} holds, as the stages read it, and the format that follows from that.
 *
 * @param shards the number of parts, or 0 if it is left open
 * @param run the name of the run's staging directory, if it is chosen before the pipeline runs
 */
public record OutputSpec(
    ValueProvider<String> path,
    @Nullable String format,
    FormatOptions options,
    int shards,
    @Nullable String partitionBy,
    WriteMode mode,
    boolean allowsNewColumns,
    boolean isDryRun,
    @Nullable String rejects,
    @Nullable String run)
    implements Serializable {

  OutputSpec forOneRun() {
    String name = run == null ? Staging.uniqueName() : run;
    return new OutputSpec(
        path,
        format,
        options,
        shards,
        partitionBy,
        mode,
        allowsNewColumns,
        isDryRun,
        rejects,
        name);
  }

  OutputSpec with(@Nullable String format, FormatOptions options, @Nullable String partitionBy) {
    return new OutputSpec(
        path, format, options, shards, partitionBy, mode, allowsNewColumns, isDryRun, rejects, run);
  }

  /** The path as the user gave it. */
  public String label() {
    String label = path.get();
    if (label.isEmpty()) {
      throw new ConfigurationException("the output path is empty");
    }
    return label;
  }

  public boolean appends() {
    return mode == WriteMode.APPEND;
  }

  /** Whether the output has partitions or is being updated. A table remembers its inputs. */
  public boolean isTable() {
    return partitionBy != null || mode.updatesTable();
  }

  /** The format of the files in a directory, as in {@code csv.gz}. */
  String partFormat() {
    DataFormat chosen = formatFor("");
    return chosen.name() + compressionFor("", chosen).extension();
  }

  /** How the names of the files in a directory end, as in {@code .csv.gz}. */
  public String partExtension() {
    DataFormat chosen = formatFor("");
    return "." + chosen.partExtension() + compressionFor("", chosen).extension();
  }

  /** The format of a file with this name; "" stands for the files in a directory. */
  public DataFormat formatFor(String name) {
    if (format != null) {
      return Formats.named(Compression.ofOutputName(format).strip(format));
    }
    String plain = Compression.ofOutputName(name).strip(name);
    return Formats.ofFileName(plain).orElseGet(() -> csvUnlessMisnamed(plain));
  }

  private static DataFormat csvUnlessMisnamed(String name) {
    if (name.matches(
        "(?is).*\\.(xlsx?|ods|xml|ya?ml|orc|arrow|feather|zip|tar|tgz|7z|xz|lz4|snappy)")) {
      throw new ConfigurationException(
          "cannot write "
              + name.substring(name.lastIndexOf('.'))
              + " files\n  Try: another name, such as out.csv or out.jsonl.gz; --to spreadsheet-csv for a spreadsheet; or --to csv to keep this name.");
    }
    return Formats.named("csv");
  }

  Compression compressionFor(String name, DataFormat chosen) {
    Compression byName = Compression.ofOutputName(name);
    Compression asked = format == null ? Compression.NONE : Compression.ofOutputName(format);
    if (!chosen.isText()) {
      if (byName != Compression.NONE || asked != Compression.NONE) {
        throw new ConfigurationException(
            chosen.name()
                + " files are compressed inside, not as a whole; choose how with --codec");
      }
      return Compression.NONE;
    }
    asked =
        options
            .get(FormatOptions.TEXT_CODEC)
            .map(codec -> Compression.valueOf(codec.toUpperCase(Locale.ROOT)))
            .orElse(asked);
    if (asked != Compression.NONE
        && asked != byName
        && (byName != Compression.NONE || Formats.ofFileName(name).isPresent())) {
      throw new ConfigurationException(
          "the name "
              + name
              + " would hide the file's compression; end it in "
              + asked.extension());
    }
    return asked == Compression.NONE ? byName : asked;
  }
}

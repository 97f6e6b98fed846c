package dev.refract.records.io;

import dev.refract.files.FileOutput;
import dev.refract.files.job.OutputPlan;
import dev.refract.format.FormatOptions;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.RecordSchema;
import java.io.Serializable;
import org.apache.beam.sdk.options.ValueProvider;
import org.jspecify.annotations.Nullable;

/**
 * Where and how elements are written.
 *
 * @param shards 0 to leave the number of files open
 */
public record Destination(
    @Nullable ValueProvider<String> path,
    @Nullable String format,
    @Nullable RecordSchema schema,
    FormatOptions options,
    int shards,
    boolean overwrite)
    implements Serializable {
  public static final Destination UNSET =
      new Destination(null, null, null, FormatOptions.NONE, 0, false);

  public Destination withPath(ValueProvider<String> path) {
    return new Destination(path, format, schema, options, shards, overwrite);
  }

  public Destination withFormat(String format) {
    return new Destination(path, format, schema, options, shards, overwrite);
  }

  public Destination withSchema(RecordSchema schema) {
    return new Destination(path, format, schema, options, shards, overwrite);
  }

  public Destination withOptions(FormatOptions options) {
    return new Destination(path, format, schema, options, shards, overwrite);
  }

  public Destination withShards(int shards) {
    FileOutput.to("").withShards(shards);
    return new Destination(path, format, schema, options, shards, overwrite);
  }

  public Destination withOverwrite() {
    return new Destination(path, format, schema, options, shards, true);
  }

  ValueProvider<String> requirePath() {
    if (path == null) {
      throw new ConfigurationException("the write has no path; give one to to()");
    }
    return path;
  }

  FileOutput toFileOutput() {
    FileOutput output = formatted(FileOutput.to(requirePath()));
    output = shards > 0 ? output.withShards(shards) : output;
    return overwrite ? output.withOverwrite() : output;
  }

  OutputPlan plan() {
    return new OutputPlan(toFileOutput());
  }

  FileOutput formatted(FileOutput output) {
    return (format == null ? output : output.withFormat(format)).withOptions(options);
  }
}

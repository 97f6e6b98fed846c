package dev.refract.files;

import dev.refract.files.job.InputSpec;
import dev.refract.files.read.ErrorRules;
import dev.refract.format.FormatOptions;
import dev.refract.format.Formats;
import dev.refract.schemas.RecordSchema;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.options.ValueProvider;
import org.apache.beam.sdk.options.ValueProvider.NestedValueProvider;
import org.apache.beam.sdk.options.ValueProvider.StaticValueProvider;
import org.jspecify.annotations.Nullable;

/**
 * Which files to read, and how. Immutable.
 *
 * <pre>{@code
 * FileInput.from("logs/*.jsonl").withSchema(schema).withErrorPolicy(ErrorPolicy.CONTINUE)
 * }</pre>
 */
public final class FileInput implements Serializable {
  private static final long serialVersionUID = 1;

  private final ValueProvider<List<String>> paths;
  private @Nullable String format;
  private @Nullable RecordSchema schema;
  private FormatOptions options = FormatOptions.NONE;
  private Map<String, String> labels = Map.of();
  private List<String> excluded = List.of();
  private ErrorRules errors = ErrorRules.FAIL;
  private boolean allowsEmptyMatch;

  private FileInput(ValueProvider<List<String>> paths) {
    this.paths = paths;
  }

  /** Reads files, globs and directories, in this order. */
  public static FileInput from(String... paths) {
    return new FileInput(StaticValueProvider.of(List.of(paths)));
  }

  /** Reads a file, glob or directory that is named only when the pipeline runs. */
  public static FileInput from(ValueProvider<String> path) {
    return new FileInput(NestedValueProvider.of(path, name -> List.of(name)));
  }

  /** Names the format, which otherwise follows from each file's extension or first bytes. */
  public FileInput withFormat(String format) {
    return with(copy -> copy.format = Formats.named(format).name());
  }

  /** Declares the records. Without this, they are as the files say, or are inferred. */
  public FileInput withSchema(RecordSchema schema) {
    return with(copy -> copy.schema = schema);
  }

  public FileInput withOptions(FormatOptions options) {
    return with(copy -> copy.options = options);
  }

  public FileInput withErrorPolicy(ErrorPolicy policy) {
    return with(copy -> copy.errors = policy.applyTo(errors));
  }

  /** Fails the run past this many bad records, under any policy. */
  public FileInput withMaxErrors(long maxErrors) {
    return with(copy -> copy.errors = errors.withMaxErrors(maxErrors));
  }

  /**
   * Fails the run past this share of bad records. Only 100 lets a run pass whose records are all
   * bad.
   */
  public FileInput withMaxErrorPercent(double percent) {
    return with(copy -> copy.errors = errors.withMaxPercent(percent));
  }

  /** Keeps a record whose optional field is bad, with that field null. */
  public FileInput withBadFieldsAsNull() {
    return with(copy -> copy.errors = errors.withBadFieldsAsNull());
  }

  /** Reads nothing for a path that matches no file, which otherwise fails the run. */
  public FileInput allowingEmptyMatch() {
    return with(copy -> copy.allowsEmptyMatch = true);
  }

  /** Calls some paths by other names in messages and rejects, as for a copy of standard input. */
  public FileInput withLabels(Map<String, String> labels) {
    return with(copy -> copy.labels = Map.copyOf(labels));
  }

  /** Leaves files that the run itself writes, such as a report, out of directories and globs. */
  public FileInput withExcluded(String... paths) {
    return with(copy -> copy.excluded = List.of(paths));
  }

  public @Nullable RecordSchema schema() {
    return schema;
  }

  public FormatOptions options() {
    return options;
  }

  @Internal
  public InputSpec spec() {
    return new InputSpec(
        paths, format, schema, options, errors, labels, excluded, allowsEmptyMatch);
  }

  private FileInput with(Consumer<FileInput> change) {
    FileInput copy = new FileInput(paths);
    copy.format = format;
    copy.schema = schema;
    copy.options = options;
    copy.labels = labels;
    copy.excluded = excluded;
    copy.errors = errors;
    copy.allowsEmptyMatch = allowsEmptyMatch;
    change.accept(copy);
    return copy;
  }
}

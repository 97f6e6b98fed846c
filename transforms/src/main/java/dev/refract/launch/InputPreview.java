package dev.refract.launch;

import dev.refract.files.FileInput;
import dev.refract.files.input.InputFile;
import dev.refract.files.job.LocalReader;
import dev.refract.format.FileDetails;
import dev.refract.schemas.Columns;
import dev.refract.schemas.DataRecord;
import dev.refract.schemas.Demand;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.Type;
import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;

/**
 * Looks at input files in this JVM, with no pipeline.
 *
 * <pre>{@code RecordSchema schema = InputPreview.of(FileInput.from("events.jsonl")).schema();}
 * </pre>
 */
public final class InputPreview {
  /**
   * What one file says of itself.
   *
   * @param codec how the whole file is compressed or, if it is not, the data in it
   */
  public record FileFacts(
      String name, long size, String format, String codec, FileDetails details) {}

  private final LocalReader reader;

  private InputPreview(LocalReader reader) {
    this.reader = reader;
  }

  /** Matches the files and settles their schema, inferring it on all cores if need be. */
  public static InputPreview of(FileInput input) {
    return new InputPreview(LocalReader.of(input.spec()));
  }

  /** The record type that the first file has of its own, going by no more than some records. */
  public static Type firstFields(FileInput input, int records) {
    return LocalReader.glance(input.spec(), records);
  }

  public RecordSchema schema() {
    return reader.schema();
  }

  public int fileCount() {
    return reader.files().size();
  }

  /** The size of all the files as stored. */
  public long size() {
    return reader.files().stream().mapToLong(InputFile::size).sum();
  }

  public FileFacts describe(int index) throws IOException {
    InputFile file = reader.files().get(index);
    FileDetails details = file.format().describe(file, reader.reading().options());
    String whole = file.compression().label();
    return new FileFacts(
        file.name(),
        file.size(),
        file.formatName(),
        whole.equals("none") ? details.codec() : whole,
        details);
  }

  /** The number of records, good and bad, if inferring the schema has counted them. */
  public OptionalLong knownCount() {
    return reader.knownCount();
  }

  /** Reads the whole input to count its records, good and bad. */
  public long count() {
    return reader.count();
  }

  /** Gives a consumer the first records in order. Each lasts only until the next. */
  public void read(Demand demand, long most, Consumer<DataRecord> consumer) {
    reader.read(demand, most, consumer::accept);
  }

  /** Reads the whole input, for the statistics of each of the schema's {@link Columns}. */
  public List<ColumnStats> stats() {
    List<ColumnStats> stats = Columns.of(schema().type()).stream().map(ColumnStats::new).toList();
    reader.read(Demand.VALUES, record -> stats.forEach(column -> column.add(record)));
    return stats;
  }
}

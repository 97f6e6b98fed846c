package dev.refract.pipelines;

import dev.refract.files.job.LocalReader;
import dev.refract.files.read.InputFile;
import dev.refract.files.read.RecordSink;
import dev.refract.files.storage.Compression;
import dev.refract.format.FileDetails;
import dev.refract.format.FormatOptions;
import dev.refract.schemas.Columns;
import dev.refract.schemas.DataRecord;
import dev.refract.schemas.Demand;
import dev.refract.schemas.Value;
import dev.refract.schemas.text.TextWriter;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What {@code inspect} shows: facts about the first file, the fields, and the first records. */
final class Inspection {
  private static final int WIDEST_FACT = 200;
  private static final int WIDEST_CELL = 40;

  private final LocalReader reader;
  private final int wanted;
  private final List<Columns.Column> columns;
  private final Table facts = new Table(WIDEST_FACT);
  private final Table metadata = Table.headed(WIDEST_FACT, List.of("metadata", "value"));
  private final Table fields = Table.headed(WIDEST_FACT, List.of("field", "type"));
  private final Table records;

  Inspection(LocalReader reader, FormatOptions options, int wanted) throws IOException {
    this.reader = reader;
    this.wanted = wanted;
    InputFile first = reader.files().get(0);
    FileDetails details = first.format().describe(first, options);
    int count = reader.files().size();
    long size = reader.files().stream().mapToLong(InputFile::size).sum();
    facts.add("file", first.name() + (count > 1 ? " (the first of " + count + ")" : ""));
    facts.add("size", size + " bytes" + (count > 1 ? " in all" : ""));
    facts.add("format", first.formatName());
    facts.add(
        "codec",
        first.compression() == Compression.NONE
            ? details.codec()
            : first.compression().name().toLowerCase(Locale.ROOT));
    details.layout().forEach(facts::add);
    details.metadata().forEach(metadata::add);
    columns = Columns.of(reader.schema().type());
    columns.forEach(column -> fields.add(column.name(), column.field().type().toString()));
    records = Table.headed(WIDEST_CELL, columns.stream().map(Columns.Column::name).toList());
  }

  void readRecords() {
    reader.read(
        Demand.TEXT,
        new RecordSink() {
          @Override
          public void accept(DataRecord record) {
            records.add(
                columns.stream()
                    .map(column -> textOf(column.select(record.root())))
                    .toArray(String[]::new));
          }

          @Override
          public boolean isSatisfied() {
            return records.size() >= wanted;
          }
        });
  }

  /** As in CSV, null is nothing and the empty string a pair of quotes. */
  private static String textOf(Value value) {
    if (value.isNull()) {
      return "";
    }
    String text = TextWriter.toString(value);
    return text.isEmpty() ? "\"\"" : text;
  }

  @Override
  public String toString() {
    return Stream.of(facts, metadata, fields, records)
        .filter(table -> table.size() > 0)
        .map(Table::toString)
        .collect(Collectors.joining("\n"));
  }
}

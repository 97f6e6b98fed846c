package dev.refract.pipelines;

import dev.refract.format.FileDetails;
import dev.refract.launch.ColumnStats;
import dev.refract.launch.InputPreview;
import dev.refract.schemas.Columns;
import dev.refract.schemas.Demand;
import dev.refract.schemas.FailedRunException;
import dev.refract.schemas.Value;
import dev.refract.schemas.text.TextWriter;
import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What {@code inspect} shows: facts about the first file, the fields, and the first records. */
final class Inspection {
  private static final int WIDEST_FACT = 200;
  private static final int WIDEST_CELL = 40;
  private static final long MOST_BYTES_COUNTED = 16 << 20;

  private final InputPreview preview;

  private final long size;
  private final List<Columns.Column> columns;
  private final Table facts;
  private final Table metadata;
  private final int widestCell;
  private final int terminalWidth;
  private final boolean full;
  private Table fields;
  private List<Table> shown = List.of();
  private final Table records;

  Inspection(InputPreview preview, boolean full, int terminalWidth) throws IOException {
    this.preview = preview;

    this.terminalWidth = terminalWidth;
    this.full = full;
    widestCell = full ? Integer.MAX_VALUE : WIDEST_CELL;
    int widestFact = full ? Integer.MAX_VALUE : WIDEST_FACT;
    facts = new Table(widestFact);
    metadata = Table.headed(widestFact, List.of("metadata", "value"));
    fields = Table.headed(widestFact, List.of("field", "type"));
    InputPreview.FileFacts first = preview.describe(0);
    FileDetails details = first.details();
    int count = preview.fileCount();
    size = preview.size();
    facts.add("file", first.name() + (count > 1 ? " (the first of " + count + ")" : ""));
    facts.add("size", size + " bytes" + (count > 1 ? " in all" : ""));
    facts.add("format", first.format());
    facts.add("codec", first.codec());
    details.layout().forEach(facts::add);
    details.metadata().forEach(metadata::add);
    columns = Columns.of(preview.schema().type());
    columns.forEach(column -> fields.add(column.name(), column.field().type().toString()));
    records = Table.headed(widestCell, columns.stream().map(Columns.Column::name).toList());
  }

  void readRecords(int count) {
    preview.read(
        Demand.TEXT,
        count,
        record ->
            records.add(
                columns.stream()
                    .map(column -> textOf(column.select(record.root())))
                    .toArray(String[]::new)));
  }

  /** Adds the statistics to the list of fields. */
  void addStats() {
    List<ColumnStats> stats = preview.stats();
    fields = Table.headed(widestCell, List.of("field", "type", "nulls", "min", "max"));
    for (int i = 0; i < columns.size(); i++) {
      ColumnStats each = stats.get(i);
      fields.add(
          columns.get(i).name(),
          columns.get(i).field().type().toString(),
          Long.toString(each.nulls()),
          textOf(each.min()),
          textOf(each.max()));
    }
  }

  /** Adds the number of records, where that is known, quickly found or asked for. */
  void countRecords(boolean asked) throws IOException {
    OptionalLong known = preview.knownCount().isPresent() ? preview.knownCount() : statedCount();
    String count;
    if (known.isPresent() || asked) {
      count = Long.toString(known.orElseGet(preview::count));
    } else if (size > MOST_BYTES_COUNTED) {
      count = "not counted; --count reads them all";
    } else {
      try {
        count = Long.toString(preview.count());
      } catch (FailedRunException e) {
        count = "unknown, as the input is damaged further on; --count says where";
      }
    }
    facts.add(
        "records", count + (preview.fileCount() > 1 && count.matches("\\d+") ? " in all" : ""));
  }

  /** The sum of the counts in the files' metadata, if every file has one. */
  private OptionalLong statedCount() throws IOException {
    long sum = 0;
    for (int i = 0; i < preview.fileCount(); i++) {
      OptionalLong stated = preview.describe(i).details().records();
      if (stated.isEmpty()) {
        return stated;
      }
      sum += stated.getAsLong();
    }
    return OptionalLong.of(sum);
  }

  /** Whether {@link #show} had to cut any value short. */
  boolean isCut() {
    return records.isCut() || shown.stream().anyMatch(Table::isCut);
  }

  /** As in CSV, null is nothing and the empty string a pair of quotes. */
  private static String textOf(Value value) {
    if (value.isNull()) {
      return "";
    }
    String text = TextWriter.toString(value);
    return text.isEmpty() ? "\"\"" : text;
  }

  /** The tables, with one for each record if the records are wider than the terminal. */
  String show() {
    shown =
        Stream.concat(
                Stream.of(facts, metadata, fields),
                records.width() > terminalWidth
                    ? records.transposeRows().stream()
                    : Stream.of(records))
            .filter(table -> table.size() > 0)
            .toList();
    return shown.stream()
        .map(table -> table.print(full ? Integer.MAX_VALUE : terminalWidth))
        .collect(Collectors.joining("\n"));
  }
}

package dev.refract.format.parquet;

import static java.util.Objects.requireNonNull;

import dev.refract.codec.Compression;
import dev.refract.format.DataParser;
import dev.refract.format.FormatOptions;
import dev.refract.format.Input;
import dev.refract.format.SplitParsingContext;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.BoundsFilter;
import dev.refract.schemas.FailedRunException;
import dev.refract.schemas.RecordSettable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/**
 * Reads the row groups of a split. A record's offset is the number of rows before it in its file.
 */
final class ParquetParser implements DataParser {
  private static final int MOST_READ_AHEAD = 64 << 20;
  private static final byte[] NO_BYTES = {};

  private final FormatOptions options;
  private final PageMemory memory = new PageMemory(2 * PageMemory.shareOfHeap());
  private final ChunkFetcher fetcher =
      new ChunkFetcher((int) Math.min(MOST_READ_AHEAD, PageMemory.shareOfHeap()));
  private @Nullable RecordSettable output;

  ParquetParser(FormatOptions options) {
    this.options = options;
  }

  @Override
  public void bindOutput(RecordSettable output) {
    this.output = output;
  }

  @Override
  public void parseSplit(SplitParsingContext context) throws IOException {
    RecordSettable record = requireNonNull(output);
    try (SeekableByteChannel file = context.input().openChannel()) {
      Footer footer =
          Footer.read(
              context.input(),
              file,
              position -> position >= context.start() && position < context.end());
      RowAssembler rows = new RowAssembler(footer, record, options);
      context.setRaw(rows::toJson);
      Predicate<RowGroup> isWanted = filter(footer, record);
      for (Footer.Group group : footer.groups()) {
        RowGroup metadata = group.metadata();
        if (metadata.num_rows == 0) {
          continue;
        }
        guard(context, group, rows, () -> check(context.input(), metadata, rows));
        if (isWanted.test(metadata)) {
          guard(context, group, rows, () -> open(context.input(), file, metadata, rows));
          read(context, group, rows);
        } else {
          context.skipFiltered(metadata.num_rows);
        }
      }
    }
  }

  /** Tells by a row group's statistics whether the consumer may want any of its rows. */
  private static Predicate<RowGroup> filter(Footer footer, RecordSettable record) {
    BoundsFilter filter = record.filter();
    if (filter == null) {
      return group -> true;
    }
    RowGroupBounds bounds = new RowGroupBounds(footer, record.schema().type());
    return group -> filter.mayMatch(field -> bounds.of(group, field));
  }

  private static void check(Input input, RowGroup group, RowAssembler rows) throws IOException {
    Damage.check(
        group.num_rows > 0 && group.columns.size() == rows.columnsInFile(),
        "it does not fit the schema");
    for (ColumnChunk chunk : group.columns) {
      Damage.check(
          chunk.isSetMeta_data() && !chunk.isSetFile_path(), "its data is in another file");
      Damage.check(chunk.meta_data.num_values >= group.num_rows, "it has more rows than values");
      input.countRead(chunk.meta_data.total_compressed_size);
    }
  }

  private void open(Input input, SeekableByteChannel file, RowGroup group, RowAssembler rows)
      throws IOException {
    List<ColumnMetaData> chunks = new ArrayList<>();
    for (Column column : rows.columnsNeeded()) {
      ColumnMetaData chunk = group.columns.get(column.index()).meta_data;
      Damage.check(chunk.type == column.physical(), "it does not fit the schema");
      if (Codecs.find(chunk.codec).isEmpty()) {
        throw Damage.refuse(
            input,
            "the column "
                + column.name()
                + " is compressed with "
                + Codecs.name(chunk.codec)
                + ", expected one of "
                + Compression.Container.PARQUET.labels(),
            "write the file again with one of those codecs");
      }
      chunks.add(chunk);
    }
    List<InputStream> streams = fetcher.open(file, chunks);
    for (int i = 0; i < chunks.size(); i++) {
      Column column = rows.columnsNeeded().get(i);
      PageReader pages = new PageReader(streams.get(i), chunks.get(i), memory);
      rows.setCursor(column, new ColumnCursor(column, chunks.get(i).num_values, pages, memory));
    }
  }

  private static void read(SplitParsingContext context, Footer.Group group, RowAssembler rows) {
    Step assemble = rows::assemble;
    for (long row = 0; row < group.metadata().num_rows; row++) {
      context.startRecord(group.firstRow() + row, 0, NO_BYTES, 0, 0);
      guard(context, group, rows, assemble);
      BadDataException problem = rows.recordProblem();
      if (problem == null) {
        context.publishRecord();
      } else {
        context.rejectRecord(problem);
      }
    }
    guard(context, group, rows, rows::checkAtEnd);
  }

  private interface Step {
    void run() throws IOException;
  }

  /** Reports a step's failure as damage. On damaged data, the library may throw anything. */
  private static void guard(
      SplitParsingContext context, Footer.Group group, RowAssembler rows, Step step) {
    try {
      step.run();
    } catch (FailedRunException e) {
      throw e;
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      Column column = rows.currentColumn();
      FailedRunException failure =
          Damage.refuse(
              context.input(),
              "row group "
                  + (group.index() + 1)
                  + (column == null ? "" : ", column " + column.name() + ",")
                  + " cannot be read: "
                  + Damage.describe(e),
              Damage.REMEDY);
      failure.addSuppressed(e);
      throw failure;
    }
  }

  @Override
  public void release() {
    memory.close();
  }
}

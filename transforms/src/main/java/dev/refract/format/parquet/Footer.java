package dev.refract.format.parquet;

import dev.refract.format.FileDetails;
import dev.refract.format.Input;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.FailedRunException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.LongPredicate;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.EncryptionAlgorithm;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;

/**
 * What a file's footer says. It is read as a stream, so that only the row groups of one split are
 * held. A row group's position is the total size of those listed before it, not its offset. That
 * keeps splits in row order wherever the writer put the bytes.
 *
 * @param codec that of the first column, by its {@code --codec} name
 * @param positions those of all row groups
 * @param groups only the row groups that were asked for
 */
record Footer(
    List<SchemaElement> schema,
    Layout layout,
    Map<String, String> metadata,
    String createdBy,
    String codec,
    long rows,
    List<Long> positions,
    List<Group> groups) {
  /** A row group, its place among the file's, and the number of rows before it. */
  record Group(RowGroup metadata, int index, long firstRow) {}

  /** Reads all but the row groups. */
  static Footer read(Input input) throws IOException {
    try (SeekableByteChannel channel = input.openChannel()) {
      return read(input, channel, position -> false);
    }
  }

  /** Reads the footer, keeping the row groups whose positions are wanted. */
  static Footer read(Input input, SeekableByteChannel channel, LongPredicate wanted)
      throws IOException {
    InputStream bytes = FooterBytes.open(input, channel);
    Collector found = new Collector(wanted);
    try {
      Util.readFileMetaData(bytes, found);
      if (found.encrypted) {
        throw FooterBytes.encrypted(input);
      }
      return found.toFooter();
    } catch (FailedRunException e) {
      throw e;
    } catch (BadDataException e) {
      throw Damage.refuse(input, e.reason(), e.resolution());
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      throw Damage.refuse(
          input, "the Parquet footer cannot be read: " + Damage.describe(e), Damage.REMEDY);
    }
  }

  /** Gathers row groups into splits of about a size. */
  static List<Long> splitOffsets(Input input, long size) throws IOException {
    List<Long> starts = new ArrayList<>(List.of(0L));
    for (long position : read(input).positions) {
      if (position - starts.get(starts.size() - 1) >= size && position < input.size()) {
        starts.add(position);
      }
    }
    return starts;
  }

  FileDetails details() {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("row groups", Integer.toString(positions.size()));
    if (!createdBy.isEmpty()) {
      facts.put("created by", createdBy);
    }
    return new FileDetails(
        positions.isEmpty() ? "none" : codec, OptionalLong.of(rows), facts, metadata);
  }

  private static final class Collector extends Util.FileMetaDataConsumer {
    private final LongPredicate wanted;
    private final List<Group> groups = new ArrayList<>();
    private final List<Long> positions = new ArrayList<>();
    private final Map<String, String> metadata = new LinkedHashMap<>();
    private List<SchemaElement> schema = List.of();
    private CompressionCodec codec = CompressionCodec.SNAPPY;
    private String createdBy = "";
    private boolean encrypted;
    private long statedRows = -1;
    private long rows;
    private long size;

    Collector(LongPredicate wanted) {
      this.wanted = wanted;
    }

    Footer toFooter() throws IOException {
      // Some writers leave the total at 0.
      Damage.check(
          statedRows == rows || statedRows == 0, "its row groups do not add up to its rows");
      Layout layout = Layouts.of(schema, metadata);
      return new Footer(
          schema, layout, metadata, createdBy, Codecs.name(codec), rows, positions, groups);
    }

    @Override
    public void addRowGroup(RowGroup group) {
      if (wanted.test(size)) {
        groups.add(new Group(group, positions.size(), rows));
      }
      if (positions.isEmpty()
          && !group.columns.isEmpty()
          && group.columns.get(0).isSetMeta_data()) {
        codec = group.columns.get(0).meta_data.codec;
      }
      positions.add(size);
      rows = Math.addExact(rows, group.num_rows);
      for (ColumnChunk chunk : group.columns) {
        long stored = chunk.isSetMeta_data() ? chunk.meta_data.total_compressed_size : 0;
        size = Math.addExact(size, Math.max(0, stored));
      }
    }

    @Override
    public void setVersion(int version) {}

    @Override
    public void setSchema(List<SchemaElement> elements) {
      schema = elements;
    }

    @Override
    public void setNumRows(long count) {
      statedRows = count;
    }

    @Override
    public void addKeyValueMetaData(KeyValue entry) {
      metadata.put(entry.key, Objects.toString(entry.value, ""));
    }

    @Override
    public void setCreatedBy(String writer) {
      createdBy = writer;
    }

    @Override
    public void setEncryptionAlgorithm(EncryptionAlgorithm algorithm) {
      encrypted = true;
    }

    @Override
    public void setFooterSigningKeyMetadata(byte[] key) {}
  }
}

package dev.refract.format.parquet;

import dev.refract.format.DataFormatter;
import dev.refract.format.FormatOptions;
import dev.refract.format.Fragment;
import dev.refract.format.FragmentWriter;
import dev.refract.format.RecordEncoder;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.FailedRunException;
import dev.refract.schemas.RecordSchema;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/**
 * Writes Parquet. A fragment is a run of row groups. Its index holds their metadata, with offsets
 * from the fragment's start. The footer adds the fragment's own offset to those.
 */
final class ParquetFormatter implements DataFormatter {
  static final String CREATED_BY = "refract version ";

  private static final long serialVersionUID = 1;
  private static final long LARGEST_ROW_GROUP = 128 << 20;

  private final OutputSchema schema;
  private final CompressionCodec codec;
  private final long rowGroupSize;
  private transient volatile @Nullable Layout layout;

  ParquetFormatter(RecordSchema records, FormatOptions options) {
    codec = Codecs.choose(records, options);
    rowGroupSize = options.get(ParquetFormat.ROW_GROUP_SIZE).orElse(0L);
    try {
      schema = OutputSchema.of(records, options);
    } catch (BadDataException e) {
      throw new FailedRunException("cannot write Parquet: " + e.reason(), e);
    }
  }

  /** Made once on each worker, since a partitioned table opens a file for every partition. */
  private Layout layout() {
    Layout known = layout;
    if (known == null) {
      known = schema.layout();
      layout = known;
    }
    return known;
  }

  @Override
  public RecordEncoder createEncoder() {
    return new RowEncoder(layout());
  }

  @Override
  public FragmentWriter openFragment(OutputStream out) {
    long size =
        rowGroupSize > 0 ? rowGroupSize : Math.min(LARGEST_ROW_GROUP, PageMemory.shareOfHeap());
    return new RowGroupWriter(layout(), codec, size, out);
  }

  @Override
  public byte[] header() {
    return ParquetFormat.MAGIC.clone();
  }

  @Override
  public byte[] footer(List<Fragment> fragments) throws IOException {
    long rows = fragments.stream().mapToLong(Fragment::records).sum();
    String version = ParquetFormatter.class.getPackage().getImplementationVersion();
    FileMetaData metadata =
        new FileMetaData(1, schema.elements(), rows, new PlacedGroups(fragments))
            .setCreated_by(CREATED_BY + Objects.toString(version, "0"))
            .setColumn_orders(
                Collections.nCopies(
                    layout().columns().length, ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
    schema
        .metadata()
        .forEach(
            (key, value) -> metadata.addToKey_value_metadata(new KeyValue(key).setValue(value)));
    ByteBuilder footer = new ByteBuilder();
    Util.writeFileMetaData(metadata, footer.asStream());
    LittleEndian.appendInt(footer.length(), footer);
    return footer.append(ParquetFormat.MAGIC).toByteArray();
  }

  /** Adds a row group to a fragment's index: its length, and a footer that lists it alone. */
  static void addToIndex(RowGroup group, ByteBuilder index) throws IOException {
    int start = LittleEndian.startSized(index);
    Util.writeFileMetaData(new FileMetaData(1, List.of(), 0, List.of(group)), index.asStream());
    LittleEndian.endSized(start, index);
  }

  /** Decodes each row group only as it is written, since objects take ten times the memory. */
  private static final class PlacedGroups extends AbstractList<RowGroup> {
    private record Entry(Fragment fragment, int from, int length) {}

    private final List<Entry> entries = new ArrayList<>();

    PlacedGroups(List<Fragment> fragments) {
      for (Fragment fragment : fragments) {
        for (int at = 0; at < fragment.index().length; ) {
          int length = LittleEndian.getInt(fragment.index(), at);
          entries.add(new Entry(fragment, at + Integer.BYTES, length));
          at += Integer.BYTES + length;
        }
      }
    }

    @Override
    public int size() {
      return entries.size();
    }

    @Override
    public RowGroup get(int index) {
      Entry entry = entries.get(index);
      try {
        InputStream in =
            new ByteArrayInputStream(entry.fragment().index(), entry.from(), entry.length());
        return shift(Util.readFileMetaData(in).row_groups.get(0), entry.fragment().offset());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    private static RowGroup shift(RowGroup group, long offset) {
      for (ColumnChunk chunk : group.columns) {
        ColumnMetaData column = chunk.meta_data;
        column.setData_page_offset(column.data_page_offset + offset);
        if (column.isSetDictionary_page_offset()) {
          column.setDictionary_page_offset(column.dictionary_page_offset + offset);
        }
      }
      return group.setFile_offset(group.file_offset + offset);
    }
  }
}

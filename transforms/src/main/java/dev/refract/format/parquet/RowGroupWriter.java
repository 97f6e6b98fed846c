package dev.refract.format.parquet;

import dev.refract.format.FragmentWriter;
import dev.refract.schemas.ByteBuilder;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.RowGroup;

/** Splits {@link RowEncoder}'s rows into columns, and writes those as row groups. */
final class RowGroupWriter implements FragmentWriter {
  private static final int MOST_ROWS = 1_000_000;
  private static final int ROWS_PER_PAGE = 20_000;
  private static final int LARGEST_PAGE = 1 << 20;
  private static final int MOST_OPEN_BYTES = 8 << 20;

  /** A dictionary on the heap is up to this many times its size in the file. */
  private static final int DICTIONARY_OVERHEAD = 12;

  private final Layout root;
  private final long groupSize;
  private final OutputStream out;
  private final PagePacker packer;
  private final ChunkWriter[] chunks;
  private final OpenPage[] pages;
  private final int dictionarySize;
  private final long mostOpenBytes;
  private final ByteBuilder index = new ByteBuilder();
  private long position;
  private int rows;

  // What the open pages of all columns hold together.
  private int openRows;
  private long openBytes;

  /** Where in the current row pages were last ended. */
  private int lastCut;

  RowGroupWriter(Layout root, CompressionCodec codec, long groupSize, OutputStream out) {
    this.root = root;
    this.groupSize = groupSize;
    this.out = out;
    packer = new PagePacker(codec);
    // Every column has an open page and a dictionary, so wide records get small ones.
    long share = groupSize / root.columns().length;
    dictionarySize = (int) Math.min(LARGEST_PAGE, share / DICTIONARY_OVERHEAD);
    mostOpenBytes =
        Math.min(
            Math.min(groupSize / 4, MOST_OPEN_BYTES), (long) LARGEST_PAGE * root.columns().length);
    pages = Stream.of(root.columns()).map(OpenPage::new).toArray(OpenPage[]::new);
    chunks = Stream.of(root.columns()).map(this::newChunk).toArray(ChunkWriter[]::new);
  }

  private ChunkWriter newChunk(Column column) {
    return new ChunkWriter(column, pages[column.index()], dictionarySize, packer);
  }

  @Override
  public void append(byte[] row, int offset, int length) throws IOException {
    int at = offset;
    lastCut = offset;
    for (Layout field : root.members()) {
      at = shred(field, row, at, 0);
    }
    openBytes += length + (long) Integer.BYTES * pages.length;
    if (++openRows == ROWS_PER_PAGE || openBytes >= mostOpenBytes) {
      endPages();
      if (rows >= MOST_ROWS || packer.held() >= groupSize) {
        writeGroup();
      }
    }
  }

  private void endPages() throws IOException {
    for (ChunkWriter chunk : chunks) {
      chunk.endPage();
    }
    rows += openRows;
    openRows = 0;
    openBytes = 0;
  }

  /** Takes one value from a row, and returns where the next starts. */
  private int shred(Layout layout, byte[] row, int start, int repetition) throws IOException {
    int at = start;
    if (layout.optional() && row[at++] == 0) {
      addEmpty(layout, repetition, layout.defined() - 1);
      return at;
    }
    return layout.isLeaf()
        ? pages[layout.columns()[0].index()].addValue(repetition, row, at)
        : shredNested(layout, row, at, repetition);
  }

  private int shredNested(Layout layout, byte[] row, int start, int repetition) throws IOException {
    int at = start;
    boolean repeats = layout.repetition() > 0;
    if (repeats && row[at++] == 0) {
      addEmpty(layout, repetition, layout.defined());
      return at;
    }
    int level = repetition;
    do {
      if (level != repetition && at - lastCut > MOST_OPEN_BYTES) {
        cut(layout, at);
      }
      for (Layout member : layout.members()) {
        at = shred(member, row, at, level);
      }
      level = layout.repetition();
    } while (repeats && row[at++] != 0);
    return at;
  }

  /** Ends the pages of a huge list between two entries, so that it is not held a second time. */
  private void cut(Layout list, int at) throws IOException {
    for (Column column : list.columns()) {
      chunks[column.index()].endPage();
    }
    lastCut = at;
  }

  private void addEmpty(Layout layout, int repetition, int definition) {
    for (Column column : layout.columns()) {
      pages[column.index()].addEmpty(repetition, definition);
    }
    openBytes += (long) Integer.BYTES * layout.columns().length;
  }

  private void writeGroup() throws IOException {
    long start = position;
    long uncompressed = 0;
    List<ColumnChunk> written = new ArrayList<>();
    for (Column column : root.columns()) {
      ColumnMetaData chunk = chunks[column.index()].writeTo(out, position);
      chunks[column.index()] = newChunk(column);
      position += chunk.total_compressed_size;
      uncompressed += chunk.total_uncompressed_size;
      written.add(new ColumnChunk(0).setMeta_data(chunk));
    }
    ParquetFormatter.addToIndex(
        new RowGroup(written, uncompressed, rows)
            .setFile_offset(start)
            .setTotal_compressed_size(position - start),
        index);
    packer.reset();
    rows = 0;
  }

  @Override
  public byte[] finish() throws IOException {
    if (openRows > 0) {
      endPages();
    }
    if (rows > 0) {
      writeGroup();
    }
    return index.toByteArray();
  }
}

package dev.refract.format.parquet;

import dev.refract.schemas.ByteBuilder;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;

/** Encodes one column of one row group into pages, and holds them until the group is written. */
final class ChunkWriter {
  private final Column column;
  private final PagePacker packer;
  private final OpenPage open;
  private final List<PagePacker.Page> pages = new ArrayList<>();
  private final Set<Encoding> encodings = EnumSet.noneOf(Encoding.class);
  private final ChunkDictionary dictionary;
  private final ChunkStatistics statistics;
  private long entries;
  private long nulls;

  /** The dictionary may take up to {@code dictionarySize} bytes. */
  ChunkWriter(Column column, OpenPage open, int dictionarySize, PagePacker packer) {
    this.column = column;
    this.open = open;
    this.packer = packer;
    dictionary = new ChunkDictionary(column, dictionarySize);
    statistics = new ChunkStatistics(column);
  }

  /** Encodes and packs the open page, which must not be empty. */
  void endPage() throws IOException {
    // Once the dictionary has refused a page, the rest of the chunk is plain.
    boolean plain = column.coding() == Coding.BOOLEAN || encodings.contains(Encoding.PLAIN);
    ByteBuilder content = packer.newContent();
    Encoding encoding = open.encode(plain ? null : dictionary, content);
    DataPageHeader header =
        new DataPageHeader(open.entries(), encoding, Encoding.RLE, Encoding.RLE);
    pages.add(
        packer.pack(new PageHeader(PageType.DATA_PAGE, 0, 0).setData_page_header(header), content));
    encodings.add(encoding);
    encodings.add(Encoding.RLE);
    if (encoding == Encoding.PLAIN) {
      statistics.addAll(open.values());
    }
    entries += open.entries();
    nulls += open.nulls();
    open.clear();
  }

  /** Writes the ended pages as a chunk that will lie at an offset in the fragment. */
  ColumnMetaData writeTo(OutputStream out, long offset) throws IOException {
    ColumnMetaData chunk = new ColumnMetaData().setData_page_offset(offset);
    if (dictionary.size() > 0) {
      statistics.addAll(dictionary.entries());
      DictionaryPageHeader header =
          new DictionaryPageHeader(dictionary.size(), Encoding.PLAIN_DICTIONARY);
      pages.add(
          0,
          packer.pack(
              new PageHeader(PageType.DICTIONARY_PAGE, 0, 0).setDictionary_page_header(header),
              dictionary.entries()));
      chunk
          .setDictionary_page_offset(offset)
          .setData_page_offset(offset + pages.get(0).bytes().length);
    }
    for (PagePacker.Page page : pages) {
      out.write(page.bytes());
      chunk.setTotal_compressed_size(chunk.total_compressed_size + page.bytes().length);
      chunk.setTotal_uncompressed_size(chunk.total_uncompressed_size + page.uncompressedSize());
    }
    return chunk
        .setType(column.physical())
        .setPath_in_schema(column.path())
        .setCodec(packer.codec())
        .setEncodings(List.copyOf(encodings))
        .setNum_values(entries)
        .setStatistics(statistics.toStatistics().setNull_count(nulls));
  }
}

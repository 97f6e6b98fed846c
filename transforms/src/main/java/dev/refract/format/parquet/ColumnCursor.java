package dev.refract.format.parquet;

import static java.util.Objects.requireNonNull;

import dev.refract.schemas.Value;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridDecoder;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.jspecify.annotations.Nullable;

/**
 * Steps through the entries of a column chunk: each has two levels and may have a value. A page is
 * read only when its first entry is asked for, so the last value of the one before stays in place
 * until then.
 */
final class ColumnCursor {
  /** Entries decoded at a time. One by one, a wide row would miss the cache at every column. */
  private static final int AHEAD = 32;

  private interface Numbers {
    int next() throws IOException;
  }

  private final Column column;
  private final PageReader pages;
  private final PageMemory.Slot dictionarySlot;
  private final PageMemory.Slot dataSlot;
  private @Nullable PageDictionary dictionary;
  private Numbers repetitions = () -> 0;
  private Numbers definitions = () -> 0;
  private @Nullable ValuesReader values;
  private @Nullable Numbers ids;
  private @Nullable ByteBuffer plain;
  private int plainAt;
  private long leftInLaterPages;
  private int leftInPage;

  /** The entries ahead: the repetition level in the high half, and the definition in the low. */
  private final int[] levels = new int[AHEAD];

  private int entry;
  private int entries;

  /** Where their values lie in the dictionary, if the page uses it. */
  private final int[] offsets = new int[AHEAD];

  private int value;

  ColumnCursor(Column column, long entries, PageReader pages, PageMemory memory) {
    this.column = column;
    this.pages = pages;
    leftInLaterPages = entries;
    dictionarySlot = memory.slot(2 * column.index());
    dataSlot = memory.slot(2 * column.index() + 1);
  }

  boolean isAtEnd() {
    return entry == entries && leftInPage == 0 && leftInLaterPages == 0;
  }

  /** The next entry's repetition level. The end of the chunk counts as the start of a row. */
  int peekRepetition() throws IOException {
    if (isAtEnd()) {
      return 0;
    }
    peekDefinition();
    return levels[entry] >>> Short.SIZE;
  }

  int peekDefinition() throws IOException {
    if (entry == entries) {
      readAhead();
    }
    return (char) levels[entry];
  }

  private void readAhead() throws IOException {
    while (leftInPage == 0) {
      readPage();
    }
    entry = 0;
    entries = Math.min(leftInPage, AHEAD);
    leftInPage -= entries;
    int defined = 0;
    for (int i = 0; i < entries; i++) {
      int repetition = column.repetition() == 0 ? 0 : repetitions.next();
      int definition = column.definition() == 0 ? 0 : definitions.next();
      levels[i] = repetition << Short.SIZE | definition;
      defined += definition == column.definition() ? 1 : 0;
    }
    if (ids != null) {
      for (int i = 0; i < defined; i++) {
        offsets[i] = ids.next();
      }
      requireNonNull(dictionary).locate(offsets, defined);
      value = 0;
    }
  }

  /** Moves past an entry, and checks that it has the levels that the other columns imply. */
  void take(int expectedRepetition, int expectedDefinition) throws IOException {
    peekDefinition();
    Damage.check(
        levels[entry++] == (expectedRepetition << Short.SIZE | expectedDefinition),
        "its nesting does not fit the schema or the other columns");
  }

  // Each of these reads the value of the entry just taken.

  boolean readBoolean() {
    return values().readBoolean();
  }

  int readInt() {
    return ids != null ? dictionaryPage().getInt(offsets[value++]) : values().readInteger();
  }

  long readLong() {
    return ids != null ? dictionaryPage().getLong(offsets[value++]) : values().readLong();
  }

  float readFloat() {
    return ids != null ? dictionaryPage().getFloat(offsets[value++]) : values().readFloat();
  }

  double readDouble() {
    return ids != null ? dictionaryPage().getDouble(offsets[value++]) : values().readDouble();
  }

  /** Points a value at the bytes in their page. The library would wrap each in new buffers. */
  void readBytes(Value target) {
    if (ids != null) {
      setPlain(dictionaryPage(), offsets[value++], target);
    } else if (plain != null) {
      plainAt = setPlain(plain, plainAt, target);
    } else {
      ByteBuffer bytes = values().readBytes().toByteBuffer();
      setBytes(bytes, bytes.position(), bytes.remaining(), target);
    }
  }

  private ValuesReader values() {
    return requireNonNull(values, "its encoding does not fit its type");
  }

  private ByteBuffer dictionaryPage() {
    return requireNonNull(dictionary).page();
  }

  /** Sets the plainly encoded value at an index, and returns where it ends. */
  private int setPlain(ByteBuffer page, int at, Value target) {
    int start = column.width() > 0 ? at : at + Integer.BYTES;
    int length = column.width() > 0 ? column.width() : page.getInt(at);
    setBytes(page, Objects.checkFromIndexSize(start, length, page.limit()), length, target);
    return start + length;
  }

  private void setBytes(ByteBuffer bytes, int start, int length, Value target) {
    // A list may go on in the next page, which takes the place of this one.
    if (bytes.hasArray() && column.repetition() == 0) {
      target.setSlice(bytes.array(), bytes.arrayOffset() + start, length);
    } else {
      byte[] copy = target.storage().reserve(length);
      bytes.get(start, copy, 0, length);
      target.setSlice(copy, 0, length);
    }
  }

  private void readPage() throws IOException {
    Damage.check(leftInLaterPages > 0, "it has too few values");
    PageHeader header = pages.readHeader();
    switch (header.type) {
      case DICTIONARY_PAGE ->
          dictionary =
              new PageDictionary(
                  column,
                  pages.readBody(header, dictionarySlot),
                  header.dictionary_page_header.num_values);
      case DATA_PAGE -> start(header.data_page_header, body(header));
      case DATA_PAGE_V2 -> start(header.data_page_header_v2, body(header));
      case INDEX_PAGE -> pages.readBody(header, dataSlot);
    }
  }

  private ByteBufferInputStream body(PageHeader header) throws IOException {
    return ByteBufferInputStream.wrap(pages.readBody(header, dataSlot));
  }

  private void start(DataPageHeader header, ByteBufferInputStream page) throws IOException {
    setEntries(header.num_values);
    if (column.repetition() > 0) {
      repetitions = levels(header.repetition_level_encoding, ValuesType.REPETITION_LEVEL, page);
    }
    if (column.definition() > 0) {
      definitions = levels(header.definition_level_encoding, ValuesType.DEFINITION_LEVEL, page);
    }
    startValues(header.encoding, page);
  }

  private void start(DataPageHeaderV2 header, ByteBufferInputStream page) throws IOException {
    setEntries(header.num_values);
    repetitions =
        levels(column.repetition(), page.sliceStream(header.repetition_levels_byte_length));
    definitions =
        levels(column.definition(), page.sliceStream(header.definition_levels_byte_length));
    startValues(header.encoding, page);
  }

  private void setEntries(int entries) throws IOException {
    Damage.check(
        entries >= 0 && entries <= leftInLaterPages, "a page has more values than its column");
    leftInPage = entries;
    leftInLaterPages -= entries;
  }

  private Numbers levels(
      org.apache.parquet.format.Encoding encoding, ValuesType type, ByteBufferInputStream page)
      throws IOException {
    ValuesReader reader =
        Encoding.valueOf(encoding.name()).getValuesReader(column.descriptor(), type);
    reader.initFromPage(leftInPage, page);
    return reader::readInteger;
  }

  private static Numbers levels(int highest, InputStream runs) {
    return new RunLengthBitPackingHybridDecoder(BytesUtils.getWidthFromMaxInt(highest), runs)
        ::readInt;
  }

  private void startValues(org.apache.parquet.format.Encoding stated, ByteBufferInputStream page)
      throws IOException {
    // A page of nulls may leave out what its encoding would otherwise start with.
    Encoding encoding = page.available() == 0 ? Encoding.PLAIN : Encoding.valueOf(stated.name());
    Damage.check(dictionary != null || !encoding.usesDictionary(), "its dictionary is missing");
    ids = null;
    plain = null;
    values = null;
    if (encoding.usesDictionary()) {
      ids = new RunLengthBitPackingHybridDecoder(page.read(), page)::readInt;
    } else if (encoding == Encoding.PLAIN && column.holdsBytes()) {
      plain = page.slice(page.available()).slice().order(ByteOrder.LITTLE_ENDIAN);
      plainAt = 0;
    } else {
      values = encoding.getValuesReader(column.descriptor(), ValuesType.VALUES);
      values.initFromPage(leftInPage, page);
    }
  }
}

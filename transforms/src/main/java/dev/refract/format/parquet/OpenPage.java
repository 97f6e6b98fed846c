package dev.refract.format.parquet;

import dev.refract.schemas.ByteBuilder;
import java.io.IOException;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/**
 * The entries of a column's next page, not yet encoded. Encoding them a page at a time keeps the
 * path of each row short, and gives each encoder a loop of its own.
 */
final class OpenPage {
  private final Column column;
  private ByteBuilder values = new ByteBuilder();

  /**
   * The finished runs, each as a level and the number of consecutive entries that have it. A level
   * has the repetition in its high half and the definition in its low.
   */
  private int[] runs = new int[16];

  private int runsLength;
  private int level;
  private int entriesBeforeRun;
  private int entries;
  private int nulls;

  OpenPage(Column column) {
    this.column = column;
  }

  int entries() {
    return entries;
  }

  int nulls() {
    return nulls;
  }

  /** The values in the plain encoding, except that a boolean takes a byte. */
  ByteBuilder values() {
    return values;
  }

  void clear() {
    // Shrinks the buffers, or columns that are large in turn would each keep their largest.
    if (values.length() < values.array().length / 4) {
      values = new ByteBuilder(values.length());
    }
    if (runsLength < runs.length / 4) {
      runs = new int[runsLength + 2];
    }
    values.clear();
    runsLength = 0;
    entriesBeforeRun = 0;
    entries = 0;
    nulls = 0;
  }

  /** Adds the entry that stands for a null or an empty list. */
  void addEmpty(int repetition, int definition) {
    addLevels(repetition, definition);
    nulls++;
  }

  /** Adds the plainly encoded value at an offset, and returns where it ends. */
  int addValue(int repetition, byte[] row, int at) {
    addLevels(repetition, column.definition());
    int end = column.valueEnd(row, at);
    values.append(row, at, end - at);
    return end;
  }

  private void addLevels(int repetition, int definition) {
    int next = repetition << Short.SIZE | definition;
    if (next != level) {
      endRun();
      level = next;
    }
    entries++;
  }

  private void endRun() {
    if (runsLength == runs.length) {
      runs = Arrays.copyOf(runs, runsLength * 2);
    }
    runs[runsLength++] = level;
    runs[runsLength++] = entries - entriesBeforeRun;
    entriesBeforeRun = entries;
  }

  /** Appends the page's content, as ids if the dictionary accepts it, and returns the encoding. */
  Encoding encode(@Nullable ChunkDictionary dictionary, ByteBuilder out) throws IOException {
    endRun();
    encodeLevels(column.repetition(), Short.SIZE, out);
    encodeLevels(column.definition(), 0, out);
    if (dictionary != null && encodeIds(dictionary, out)) {
      return Encoding.PLAIN_DICTIONARY;
    }
    if (column.coding() == Coding.BOOLEAN) {
      packBooleans(out);
    } else {
      out.append(values.array(), 0, values.length());
    }
    return Encoding.PLAIN;
  }

  private void encodeLevels(int highest, int shift, ByteBuilder out) throws IOException {
    if (highest == 0) {
      return;
    }
    RunLengthBitPackingHybridEncoder encoder = runEncoder(highest, entries);
    for (int run = 0; run < runsLength; run += 2) {
      int each = (short) (runs[run] >> shift);
      for (int left = runs[run + 1]; left > 0; left--) {
        encoder.writeInt(each);
      }
    }
    int start = LittleEndian.startSized(out);
    encoder.toBytes().writeAllTo(out.asStream());
    LittleEndian.endSized(start, out);
  }

  private boolean encodeIds(ChunkDictionary dictionary, ByteBuilder out) throws IOException {
    int[] ids = new int[entries - nulls];
    if (!dictionary.encode(values, ids)) {
      return false;
    }
    RunLengthBitPackingHybridEncoder encoder = runEncoder(dictionary.size() - 1, ids.length);
    for (int id : ids) {
      encoder.writeInt(id);
    }
    encoder
        .toBytes()
        .writeAllTo(out.append(BytesUtils.getWidthFromMaxInt(dictionary.size() - 1)).asStream());
    return true;
  }

  /** An encoder of levels or dictionary ids, with room for {@code count} of them. */
  private static RunLengthBitPackingHybridEncoder runEncoder(int highest, int count) {
    int width = BytesUtils.getWidthFromMaxInt(highest);
    int room = (int) ((long) count * width / Byte.SIZE) + Long.SIZE;
    return new RunLengthBitPackingHybridEncoder(
        width, room, room, HeapByteBufferAllocator.getInstance());
  }

  private void packBooleans(ByteBuilder out) {
    for (int at = 0; at < values.length(); at += Byte.SIZE) {
      int bits = 0;
      for (int bit = Math.min(Byte.SIZE, values.length() - at) - 1; bit >= 0; bit--) {
        bits = bits << 1 | values.array()[at + bit];
      }
      out.append(bits);
    }
  }
}

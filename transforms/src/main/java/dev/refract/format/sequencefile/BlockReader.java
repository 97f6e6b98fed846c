package dev.refract.format.sequencefile;

import dev.refract.codec.Compressor;
import dev.refract.format.BrokenInputException;
import dev.refract.schemas.ByteBuilder;
import java.io.IOException;

/**
 * Reads a block: a count of records, and then their key lengths, keys, value lengths and values,
 * each compressed by itself. All of it is checked before its first record is given out.
 */
final class BlockReader {
  /** Room beside the largest record for the others in its block; Hadoop's default is 1 MB. */
  private static final int OTHER_RECORDS = 8 << 20;

  private static final long LONGEST_LENGTH = 1 + Integer.BYTES;

  private final int limit;
  private final Column keys = new Column("keys");
  private final Column values = new Column("values");

  /** How many more bytes the current block may decompress to. */
  private int room;

  BlockReader(int maxRecordSize) {
    limit = maxRecordSize + OTHER_RECORDS;
  }

  /** The most bytes in a block, compressed or not. */
  int limit() {
    return limit;
  }

  /** Reads the block after a sync, and returns the number of its records. */
  int read(FileCursor file, Compressor codec) throws IOException {
    long count = file.readVar();
    if (count < 0 || count > limit) {
      throw file.damaged("found a block of " + count + " records, expected 0 to " + limit);
    }
    room = limit;
    keys.read(file, codec, (int) count);
    values.read(file, codec, (int) count);
    return (int) count;
  }

  /** Appends the block's next pair. */
  void next(ByteBuilder out) {
    int start = Pairs.start(out);
    int keyLength = keys.next(out);
    values.next(out);
    Pairs.end(out, start, keyLength);
  }

  private BrokenInputException tooLarge(FileCursor file) {
    return file.broken(
        "the block is larger than the limit of " + (limit >> 20) + " MiB",
        "if the file was written with such blocks or records, raise --max-record-size");
  }

  /** A block's keys, or its values. */
  private final class Column {
    private final String name;
    private final ByteBuilder lengths = new ByteBuilder();
    private final ByteBuilder content = new ByteBuilder();
    private int nextLength;
    private int nextContent;

    Column(String name) {
      this.name = name;
    }

    void read(FileCursor file, Compressor codec, int count) throws IOException {
      long mostLengthBytes = LONGEST_LENGTH * count;
      if (!decompress(file, codec, lengths.clear(), (int) Math.min(room, mostLengthBytes))) {
        throw mostLengthBytes > room ? tooLarge(file) : mismatch(file);
      }
      long total = totalLength(file, count);
      if (total > room - lengths.length()) {
        throw tooLarge(file);
      }
      room -= lengths.length() + (int) total;
      // The extra byte shows whether there is too much. Growing later would hold two arrays.
      content.clear().reserve((int) total + 1);
      if (!decompress(file, codec, content, (int) total) || content.length() != total) {
        throw mismatch(file);
      }
      nextLength = 0;
      nextContent = 0;
    }

    private boolean decompress(FileCursor file, Compressor codec, ByteBuilder out, int most)
        throws IOException {
      long size = file.readVar();
      file.checkLeft(size);
      if (size > limit) {
        throw tooLarge(file);
      }
      int at = file.take((int) size);
      try {
        return codec.decompress(file.bytes(), at, (int) size, out, most);
      } catch (Compressor.CorruptException e) {
        throw file.damaged("the block's " + name + " cannot be decompressed: " + e.getMessage());
      }
    }

    private long totalLength(FileCursor file, int count) {
      byte[] bytes = lengths.array();
      long total = 0;
      int at = 0;
      for (int i = 0; i < count; i++) {
        int next = at + (at < lengths.length() ? BinaryNumbers.varSize(bytes[at]) : 1);
        long length = next > lengths.length() ? -1 : BinaryNumbers.varAt(bytes, at);
        if (length < 0 || length > Integer.MAX_VALUE) {
          throw mismatch(file);
        }
        total += length;
        at = next;
      }
      if (at != lengths.length()) {
        throw mismatch(file);
      }
      return total;
    }

    private BrokenInputException mismatch(FileCursor file) {
      return file.damaged("the block's " + name + " do not match its count and lengths");
    }

    int next(ByteBuilder out) {
      int length = (int) BinaryNumbers.varAt(lengths.array(), nextLength);
      nextLength += BinaryNumbers.varSize(lengths.array()[nextLength]);
      out.append(content.array(), nextContent, length);
      nextContent += length;
      return length;
    }
  }
}

package dev.refract.format.sequencefile;

import static dev.refract.codec.Compression.Container.HADOOP;
import static java.util.Objects.requireNonNull;

import dev.refract.codec.Compression;
import dev.refract.codec.Compressor;
import dev.refract.format.BrokenInputException;
import dev.refract.format.FormatOptions;
import dev.refract.format.Input;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.Value;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Reads the key-value pairs of splits. A split holds the pairs from its first sync to the first
 * sync of a later split. Each pair has the layout of {@link Pairs}, and is valid until the next is
 * read.
 */
final class PairReader {
  private final FormatOptions options;
  private final int maxRecordSize;
  private final BlockReader block;
  private final ByteBuilder unpacked = new ByteBuilder();

  PairReader(FormatOptions options) {
    this.options = options;
    this.maxRecordSize = options.maxRecordSize();
    this.block = new BlockReader(maxRecordSize);
  }

  /** Opens a split. Only one may be open at a time, because cursors share this reader's buffers. */
  Cursor open(Input input, long start, long end) throws IOException {
    try (FileCursor top = new FileCursor(input, 0, Header.LARGEST)) {
      Header header = Header.read(top);
      Compression compression = compressionOf(header);
      FileCursor file = new FileCursor(input, Math.max(start, top.offset()), block.limit());
      return new Cursor(header, compression, file, start == 0, end);
    }
  }

  private static Compression compressionOf(Header header) {
    if (header.compressionType() == CompressionType.NONE) {
      return Compression.NONE;
    }
    return header
        .codec()
        .orElseThrow(
            () ->
                new BrokenInputException(
                    0,
                    0,
                    ("found the codec " + BadDataException.printable(header.codecClass()))
                        + (", expected one of " + HADOOP.labels()),
                    "write the file again with one of those"));
  }

  /** The current pair of a split, which is {@code bytes} from {@code from} to {@code to}. */
  final class Cursor implements Closeable {
    final Header header;

    /** The offset in the file of the pair, or of its block. */
    long offset;

    byte[] bytes = {};
    int from;
    int to;

    /** Why the pair is bad, if it is. Its bytes can then only be written to the rejects. */
    @Nullable BadDataException problem;

    private final @Nullable Compressor codec;
    private final FileCursor file;
    private final long end;

    /** Whether the split's first pair has been found. */
    private boolean started;

    private int leftInBlock;

    private Cursor(
        Header header, Compression compression, FileCursor file, boolean started, long end) {
      this.header = header;
      this.codec = compression == Compression.NONE ? null : compression.open();
      this.file = file;
      this.started = started;
      this.end = end;
    }

    boolean next() throws IOException {
      problem = null;
      started = started || file.seek(header.sync(), end);
      return started
          && (header.compressionType() == CompressionType.BLOCK ? nextInBlock() : nextRecord());
    }

    /** Throws a {@link BadDataException} if the pair or its value is bad. */
    void readValue(Writable writable, Value value) {
      if (problem != null) {
        throw problem;
      }
      int start = Pairs.valueStart(bytes, from);
      writable.read(bytes, start, to - start, value);
    }

    void readKey(Writable writable, Value key) {
      writable.read(bytes, from + Pairs.PREFIX, Pairs.keyLength(bytes, from), key);
    }

    private boolean nextRecord() throws IOException {
      while (!file.atEnd()) {
        file.begin("record");
        int length = file.peekInt();
        if (length != Header.SYNC_ESCAPE) {
          readRecord(length);
          return true;
        }
        if (!passSync()) {
          return false;
        }
      }
      return false;
    }

    private void readRecord(int length) throws IOException {
      // Only the length says where the next record is, so a wrong one ends the run.
      if (length < 0 || length > maxRecordSize) {
        file.checkLeft(length);
        throw file.broken(options.recordTooLarge());
      }
      offset = file.offset();
      from = file.take(Pairs.PREFIX + length);
      to = from + Pairs.PREFIX + length;
      bytes = file.bytes();
      int keyLength = Pairs.keyLength(bytes, from);
      if (keyLength < 0 || keyLength > length) {
        throw file.damaged("found a key of " + keyLength + " bytes in a record of " + length);
      }
      if (codec != null) {
        decompressValue(codec, keyLength);
      }
    }

    private void decompressValue(Compressor codec, int keyLength) {
      int value = from + Pairs.PREFIX + keyLength;
      unpacked.clear().append(bytes, from, value - from);
      try {
        if (codec.decompress(bytes, value, to - value, unpacked, maxRecordSize - keyLength)) {
          Pairs.end(unpacked, 0, keyLength);
          pointAtUnpacked();
        } else {
          problem = options.recordTooLarge();
        }
      } catch (Compressor.CorruptException e) {
        problem =
            BadDataException.badValue(
                    "the value cannot be decompressed: " + e.getMessage(),
                    "write or copy the file again, as it is damaged")
                .inField("value");
      }
    }

    private boolean nextInBlock() throws IOException {
      while (leftInBlock == 0) {
        file.begin("block");
        offset = file.offset();
        if (file.atEnd() || !passSync()) {
          return false;
        }
        leftInBlock = block.read(file, requireNonNull(codec));
      }
      leftInBlock--;
      block.next(unpacked.clear());
      pointAtUnpacked();
      if (to - Pairs.PREFIX > maxRecordSize) {
        problem = options.recordTooLarge();
      }
      return true;
    }

    private void pointAtUnpacked() {
      bytes = unpacked.array();
      from = 0;
      to = unpacked.length();
    }

    /** Checks the sync that is next, and moves past it unless it is a later split's. */
    private boolean passSync() throws IOException {
      // A later split's sync is checked too, as that split would skip a wrong one and lose records.
      if (!file.isAt(header.sync())) {
        throw file.damaged("found a wrong sync marker, expected the one in the header");
      }
      if (file.offset() >= end) {
        return false;
      }
      file.take(header.sync().length);
      return true;
    }

    @Override
    public void close() throws IOException {
      try (codec) {
        file.close();
      }
    }
  }
}

package dev.refract.format.avro;

import dev.refract.codec.Compressor;
import dev.refract.format.BrokenInputException;
import dev.refract.format.FormatOptions;
import dev.refract.format.avro.encoding.MalformedAvroException;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.Limits;
import java.io.EOFException;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Reads the blocks that start in a split. Each one's sync marker is checked before the block is
 * returned, so together the splits check every marker of the file.
 */
final class BlockReader {
  /** Writers end a block after the record that takes it past their usual size. */
  private static final int SLACK = 1 << 20;

  private final int limit;
  private final ByteBuilder stored = new ByteBuilder();
  private final ByteBuilder decompressed = new ByteBuilder();
  private final ByteBuilder marker = new ByteBuilder();

  /** A block, whose bytes are valid until the next is read. */
  record Block(long offset, long records, ByteBuilder bytes) {}

  BlockReader(FormatOptions options) {
    limit = Math.max(options.maxRecordSize(), Limits.RECORD_BYTES) + SLACK;
  }

  /** Reads the block at the input's offset, in a split that ends at {@code end}. */
  Block read(ContainerInput in, Header header, @Nullable Compressor codec, long end)
      throws IOException {
    long offset = in.offset();
    long records;
    try {
      records = in.readLong();
      long size = in.readLong();
      if (records < 0 || records > limit || size < 0) {
        throw new MalformedAvroException("it claims " + records + " records in " + size + " bytes");
      }
      if (size > in.remaining()) {
        throw Damage.at(
            offset,
            "the file is cut off or damaged: a block claims "
                + size
                + " bytes, where "
                + in.remaining()
                + " are left");
      }
      if (size > limit) {
        throw tooLarge(offset);
      }
      in.read((int) size, stored);
      in.read(Header.SYNC_SIZE, marker);
    } catch (EOFException e) {
      throw Damage.at(offset, "the file is cut off inside a block");
    } catch (MalformedAvroException e) {
      throw Damage.at(offset, "a block is damaged: " + e.getMessage());
    }
    if (!isSync(marker.array(), 0, header)) {
      throw Damage.at(
          in.offset() - Header.SYNC_SIZE, "a block's sync marker is not the one in the header");
    }
    if (in.offset() > end) {
      refuseFalseMarker(offset, header);
    }
    return new Block(offset, records, codec == null ? stored : decompress(offset, header, codec));
  }

  /** Later splits search this block for a sync marker, and would be misled by one in its data. */
  private void refuseFalseMarker(long offset, Header header) {
    for (int i = 0; i <= stored.length() - Header.SYNC_SIZE; i++) {
      if (stored.array()[i] == header.sync()[0] && isSync(stored.array(), i, header)) {
        throw new BrokenInputException(
            offset,
            0,
            "a block holds the file's sync marker as data, so the file cannot be split",
            "give a --split-size larger than the file");
      }
    }
  }

  private static boolean isSync(byte[] bytes, int at, Header header) {
    return Arrays.equals(bytes, at, at + Header.SYNC_SIZE, header.sync(), 0, Header.SYNC_SIZE);
  }

  private ByteBuilder decompress(long offset, Header header, Compressor codec) {
    try {
      if (!codec.decompress(stored.array(), 0, stored.length(), decompressed.clear(), limit)) {
        throw tooLarge(offset);
      }
      return decompressed;
    } catch (Compressor.CorruptException e) {
      throw Damage.at(
          offset,
          "a block is not valid "
              + header.codec().label()
              + (e.getMessage() == null ? "" : ": " + e.getMessage()));
    }
  }

  private BrokenInputException tooLarge(long offset) {
    return new BrokenInputException(
        offset,
        0,
        new BadDataException(
            "limit",
            "a block is larger than the limit of " + ((limit - SLACK) >> 20) + " MiB",
            "if the file is not damaged, raise --max-record-size"));
  }
}

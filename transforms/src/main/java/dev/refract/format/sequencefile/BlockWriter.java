package dev.refract.format.sequencefile;

import dev.refract.codec.Compression;
import dev.refract.codec.Compressor;
import dev.refract.format.FragmentWriter;
import dev.refract.schemas.ByteBuilder;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Gathers pairs into the blocks that {@link BlockReader} describes. */
final class BlockWriter implements FragmentWriter {
  /** Hadoop's default. Here the lengths count too, so that even empty pairs fill a block. */
  private static final int BLOCK_SIZE = 1_000_000;

  /**
   * Hadoop 3.3 cannot read a key or value that spans two of bzip2's own blocks. This much always
   * fits one.
   */
  private static final int BZIP2_BLOCK_SIZE = 700_000;

  private final int blockSize;
  private final OutputStream out;
  private final byte[] sync;
  private final Compressor codec;
  private final ByteBuilder keyLengths = new ByteBuilder();
  private final ByteBuilder keys = new ByteBuilder();
  private final ByteBuilder valueLengths = new ByteBuilder();
  private final ByteBuilder values = new ByteBuilder();
  private final ByteBuilder compressed = new ByteBuilder();
  private final ByteBuilder number = new ByteBuilder();
  private int count;

  BlockWriter(OutputStream out, byte[] sync, Compression compression) {
    this.out = out;
    this.sync = sync;
    this.codec = compression.open();
    this.blockSize = compression == Compression.BZIP2 ? BZIP2_BLOCK_SIZE : BLOCK_SIZE;
  }

  @Override
  public void append(byte[] pair, int offset, int length) throws IOException {
    if (count > 0 && keys.length() + values.length() + 2 * count + length > blockSize) {
      writeBlock();
    }
    int keyLength = Pairs.keyLength(pair, offset);
    int valueLength = length - Pairs.PREFIX - keyLength;
    BinaryNumbers.appendVar(keyLength, keyLengths);
    keys.append(pair, offset + Pairs.PREFIX, keyLength);
    BinaryNumbers.appendVar(valueLength, valueLengths);
    values.append(pair, offset + Pairs.PREFIX + keyLength, valueLength);
    count++;
  }

  private void writeBlock() throws IOException {
    out.write(sync);
    writeNumber(count);
    for (ByteBuilder section : List.of(keyLengths, keys, valueLengths, values)) {
      codec.compress(section.array(), 0, section.length(), compressed.clear());
      writeNumber(compressed.length());
      out.write(compressed.array(), 0, compressed.length());
      section.clear();
    }
    count = 0;
  }

  private void writeNumber(int value) throws IOException {
    BinaryNumbers.appendVar(value, number.clear());
    out.write(number.array(), 0, number.length());
  }

  @Override
  public byte[] finish() throws IOException {
    try (codec) {
      if (count > 0) {
        writeBlock();
      }
    }
    return new byte[0];
  }
}

package dev.refract.format.avro;

import dev.refract.codec.Compressor;
import dev.refract.format.FragmentWriter;
import dev.refract.schemas.ByteBuilder;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Gathers records into blocks. Each ends in the sync marker, so any run of them can be joined. */
final class BlockWriter implements FragmentWriter {
  private static final int BLOCK_SIZE = 1 << 17;

  private final OutputStream out;
  private final byte[] sync;
  private final @Nullable Compressor codec;
  private final ByteBuilder block = new ByteBuilder();
  private final ByteBuilder compressed = new ByteBuilder();
  private int records;

  BlockWriter(OutputStream out, Header header) {
    this.out = out;
    this.sync = header.sync();
    this.codec = header.openCodec();
  }

  @Override
  public void append(byte[] record, int offset, int length) throws IOException {
    if (length > BLOCK_SIZE - block.length() || records == BLOCK_SIZE) {
      flush();
    }
    block.append(record, offset, length);
    records++;
  }

  @Override
  public byte[] finish() throws IOException {
    try (codec) {
      flush();
    }
    return new byte[0];
  }

  private void flush() throws IOException {
    if (records == 0) {
      return;
    }
    ByteBuilder stored = block;
    if (codec != null) {
      stored = compressed.clear();
      codec.compress(block.array(), 0, block.length(), stored);
    }
    ByteBuilder counts = new ByteBuilder();
    counts.appendVarint(records);
    counts.appendVarint(stored.length());
    out.write(counts.array(), 0, counts.length());
    out.write(stored.array(), 0, stored.length());
    out.write(sync);
    block.clear();
    records = 0;
  }
}

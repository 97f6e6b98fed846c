package dev.refract.format.sequencefile;

import dev.refract.codec.Compressor;
import dev.refract.format.FragmentWriter;
import dev.refract.schemas.ByteBuilder;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes pairs one by one, their values compressed if there is a codec, with a sync now and then.
 */
final class RecordWriter implements FragmentWriter {
  private static final int SYNC_INTERVAL = 16 << 10;

  private final OutputStream out;
  private final byte[] sync;
  private final @Nullable Compressor codec;
  private final ByteBuilder compressed = new ByteBuilder();
  private long sinceSync = SYNC_INTERVAL;

  RecordWriter(OutputStream out, byte[] sync, @Nullable Compressor codec) {
    this.out = out;
    this.sync = sync;
    this.codec = codec;
  }

  @Override
  public void append(byte[] pair, int offset, int length) throws IOException {
    if (codec == null) {
      write(pair, offset, length);
      return;
    }
    int keyLength = Pairs.keyLength(pair, offset);
    int before = Pairs.PREFIX + keyLength;
    compressed.clear().append(pair, offset, before);
    codec.compress(pair, offset + before, length - before, compressed);
    Pairs.end(compressed, 0, keyLength);
    write(compressed.array(), 0, compressed.length());
  }

  private void write(byte[] record, int offset, int length) throws IOException {
    if (sinceSync >= SYNC_INTERVAL) {
      out.write(sync);
      sinceSync = 0;
    }
    out.write(record, offset, length);
    sinceSync += length;
  }

  @Override
  public byte[] finish() {
    if (codec != null) {
      codec.close();
    }
    return new byte[0];
  }
}

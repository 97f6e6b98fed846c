package dev.refract.codec;

import dev.refract.schemas.ByteBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.Semaphore;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;

/**
 * An encoder takes up to 13 times the size of its block. So that many threads fit a small heap,
 * each encoder lives for one call, and waits until a quarter of the heap has room for it.
 */
final class Bzip2 extends StreamCompressor {
  /** Block sizes are 1 to 9 of these. */
  private static final int UNIT = 100_000;

  private static final int LARGEST = BZip2CompressorOutputStream.MAX_BLOCKSIZE;
  private static final long HEAP = Runtime.getRuntime().maxMemory();
  private static final Semaphore UNITS =
      new Semaphore((int) Math.max(LARGEST, Math.min(HEAP / 4 / 13 / UNIT, 1 << 20)), true);

  /** The text in one member of a file: a little under a block, or less if the heap is small. */
  private static final int MEMBER =
      (int) Math.min(880_000, UNIT + HEAP / 16 / Runtime.getRuntime().availableProcessors());

  @Override
  InputStream reading(InputStream in, int length) throws IOException {
    return new BZip2CompressorInputStream(in, true);
  }

  /** Makes one block if it can, which Hadoop needs. Run-length encoding may add a quarter. */
  @Override
  public void compress(byte[] bytes, int offset, int length, ByteBuilder out) throws IOException {
    int units = (int) Math.min(LARGEST, (length * 5L / 4 + 100) / UNIT + 1);
    UNITS.acquireUninterruptibly(units);
    try (OutputStream codec = new BZip2CompressorOutputStream(out.asStream(), units)) {
      codec.write(bytes, offset, length);
    } finally {
      UNITS.release(units);
    }
  }

  @Override
  OutputStream writeFile(OutputStream out) {
    return new Members(out);
  }

  private final class Members extends OutputStream {
    private final OutputStream out;
    private final ByteBuilder text = new ByteBuilder(MEMBER);

    Members(OutputStream out) {
      this.out = out;
    }

    @Override
    public void write(int oneByte) throws IOException {
      write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      for (int done = 0; done < length; ) {
        if (text.length() == MEMBER) {
          writeMember();
        }
        int count = Math.min(length - done, MEMBER - text.length());
        text.append(bytes, offset + done, count);
        done += count;
      }
    }

    private void writeMember() throws IOException {
      ByteBuilder packed = new ByteBuilder();
      compress(text.array(), 0, text.length(), packed);
      out.write(packed.array(), 0, packed.length());
      text.clear();
    }

    @Override
    public void close() throws IOException {
      try (out) {
        writeMember();
      }
    }
  }
}

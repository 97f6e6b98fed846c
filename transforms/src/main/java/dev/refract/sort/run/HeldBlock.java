package dev.refract.sort.run;

import dev.refract.schemas.ByteBuilder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.xerial.snappy.Snappy;

/**
 * A block that carries its bytes, for the runner to shuffle. They are compressed, since a runner
 * copies, caches and spills them many times on the way.
 *
 * @param lastKey the landmark of its last entry; empty if that is not known
 */
public record HeldBlock(byte[] firstKey, byte[] lastKey, byte[] packed) implements Block {
  /**
   * A block of the entries between two indices, with {@code spare} as the buffer for compressing.
   */
  public static HeldBlock of(byte[] entries, int from, int to, ByteBuilder spare)
      throws IOException {
    int last = from;
    while (last + Entry.size(entries, last) < to) {
      last += Entry.size(entries, last);
    }
    byte[] room = spare.clear().reserve(Snappy.maxCompressedLength(to - from));
    return new HeldBlock(
        Entry.landmark(entries, from),
        Entry.landmark(entries, last),
        Arrays.copyOf(room, Snappy.compress(entries, from, to - from, room, 0)));
  }

  @Override
  public long length() throws IOException {
    return Snappy.uncompressedLength(packed);
  }

  @Override
  public Cursor open(int bufferSize) throws IOException {
    return new Cursor(Snappy.uncompress(packed));
  }

  @Override
  public boolean surelyEndsBefore(byte[] landmark) {
    return lastKey.length > 0 && Arrays.compareUnsigned(lastKey, landmark) < 0;
  }

  @Override
  public long offsetBefore(byte[] landmark) {
    return 0;
  }

  @Override
  public Block slice(byte[] firstKey, long from, long to) throws IOException {
    return of(Snappy.uncompress(packed), (int) from, (int) to, new ByteBuilder());
  }

  /** Cuts a run into small blocks, of which a merge then needs one at a time. */
  public static final class Writer implements RunWriter {
    private final int blockSize;
    private final ByteBuilder block = new ByteBuilder();
    private final ByteBuilder spare = new ByteBuilder();
    private final List<Block> blocks = new ArrayList<>();

    public Writer(int blockSize) {
      this.blockSize = blockSize;
    }

    @Override
    public void accept(byte[] bytes, int at) throws IOException {
      if (block.append(bytes, at, Entry.size(bytes, at)).length() >= blockSize) {
        endBlock();
      }
    }

    private void endBlock() throws IOException {
      if (block.length() > 0) {
        blocks.add(of(block.array(), 0, block.length(), spare));
        block.clear();
      }
    }

    @Override
    public List<Block> finish() throws IOException {
      endBlock();
      return blocks;
    }
  }
}

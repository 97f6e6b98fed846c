package dev.refract.sort.run;

import dev.refract.files.storage.Storage;
import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/**
 * A block that points at a stretch of a file.
 *
 * @param largest no entry of it is larger than this
 * @param marks the landmarks of some entries, in order, and {@code markOffsets} their offsets
 */
public record StoredBlock(
    byte[] firstKey,
    String path,
    long start,
    long length,
    int largest,
    byte[][] marks,
    long[] markOffsets)
    implements Block {
  @Override
  public Cursor open(int bufferSize) throws IOException {
    return new Cursor(Storage.of(path).open(path), start, length, Math.max(bufferSize, largest));
  }

  @Override
  public long offsetBefore(byte[] landmark) {
    // Not Arrays.binarySearch, since long keys can share a mark and the first of those is needed.
    int low = 0;
    for (int high = marks.length; low < high; ) {
      int middle = (low + high) >>> 1;
      if (Arrays.compareUnsigned(marks[middle], landmark) < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low == 0 ? 0 : markOffsets[low - 1];
  }

  @Override
  public Block slice(byte[] firstKey, long from, long to) {
    return new StoredBlock(
        firstKey, path, start + from, to - from, largest, new byte[0][], new long[0]);
  }

  /** Writes a run to a file, as one block. */
  public static final class Writer implements RunWriter {
    private static final int MOST_MARKS = 256;

    private final String path;
    private final WritableByteChannel channel;
    private final EntryWriter out;
    private final long markSpacing;
    private final List<byte[]> marks = new ArrayList<>();
    private final LongStream.Builder markOffsets = LongStream.builder();
    private long nextMark;

    public Writer(String path, WritableByteChannel channel, long expectedSize, int bufferSize) {
      this.path = path;
      this.channel = channel;
      out = new EntryWriter(channel, bufferSize);
      markSpacing = Math.max(bufferSize / 8, expectedSize / MOST_MARKS);
    }

    @Override
    public void accept(byte[] bytes, int at) throws IOException {
      if (out.length() >= nextMark) {
        marks.add(Entry.landmark(bytes, at));
        markOffsets.add(out.length());
        nextMark = out.length() + markSpacing;
      }
      out.accept(bytes, at);
    }

    @Override
    public List<Block> finish() throws IOException {
      out.flush();
      return List.of(
          new StoredBlock(
              marks.get(0),
              path,
              0,
              out.length(),
              out.largest(),
              marks.toArray(byte[][]::new),
              markOffsets.build().toArray()));
    }

    @Override
    public void close() throws IOException {
      channel.close();
    }
  }
}

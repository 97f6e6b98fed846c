package dev.refract.format.parquet;

import dev.refract.schemas.FailedRunException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reused buffers for the pages that one thread is reading. A row needs a page of every column, and
 * some writers make pages of many megabytes, so what exceeds the thread's share of the heap is
 * mapped from a temporary file.
 */
final class PageMemory implements AutoCloseable {
  private static final int PIECE_SIZE = 1 << 16;

  private final List<Slot> slots = new ArrayList<>();
  private ByteBuffer heapScratch = ByteBuffer.allocate(0);
  private ByteBuffer mappedScratch = ByteBuffer.allocateDirect(0);
  private long heapLeft;
  private @Nullable FileChannel overflow;

  PageMemory(long heapBytes) {
    heapLeft = heapBytes;
  }

  /** The bytes that a reader or writer may hold, with one of each at work on every core. */
  static long shareOfHeap() {
    Runtime runtime = Runtime.getRuntime();
    return Math.max(1 << 20, runtime.maxMemory() / (8L * runtime.availableProcessors()));
  }

  /** Room for one page at a time. */
  final class Slot {
    private ByteBuffer buffer = ByteBuffer.allocate(0);

    ByteBuffer take(int size) {
      if (size > buffer.capacity()) {
        heapLeft += buffer.isDirect() ? 0 : buffer.capacity();
        buffer = roomy(size) <= heapLeft ? ByteBuffer.allocate(roomy(size)) : map(roomy(size));
        heapLeft -= buffer.isDirect() ? 0 : buffer.capacity();
      }
      return buffer.slice(0, size);
    }
  }

  Slot slot(int index) {
    while (slots.size() <= index) {
      slots.add(new Slot());
    }
    return slots.get(index);
  }

  /** Room for a page's compressed bytes until the next call, in the same sort of memory. */
  ByteBuffer scratch(int size, ByteBuffer page) {
    if (page.isDirect()) {
      mappedScratch = size > mappedScratch.capacity() ? map(roomy(size)) : mappedScratch;
      return mappedScratch.slice(0, size);
    }
    heapScratch = size > heapScratch.capacity() ? ByteBuffer.allocate(roomy(size)) : heapScratch;
    return heapScratch.slice(0, size);
  }

  /** Fills a buffer from a stream, and leaves its position where it was. */
  static void fill(ByteBuffer buffer, InputStream in) throws IOException {
    int missing = buffer.remaining();
    if (buffer.hasArray()) {
      missing -= in.readNBytes(buffer.array(), buffer.arrayOffset() + buffer.position(), missing);
    } else {
      ByteBuffer rest = buffer.duplicate();
      byte[] piece = new byte[Math.min(missing, PIECE_SIZE)];
      for (int count = 1; missing > 0 && count > 0; missing -= count) {
        count = in.readNBytes(piece, 0, Math.min(missing, piece.length));
        rest.put(piece, 0, count);
      }
    }
    Damage.check(missing == 0, "a page ends early");
  }

  private static int roomy(int size) {
    return (int) Math.max(size, Math.min(1 << 30, size * 9L / 8));
  }

  private ByteBuffer map(int size) {
    try {
      if (overflow == null) {
        overflow =
            FileChannel.open(
                Files.createTempFile("refract-pages", null),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
      }
      long start = overflow.position();
      // Claiming the blocks first makes a full disk an exception here, not a crash in a codec.
      ByteBuffer zeros = ByteBuffer.allocate(PIECE_SIZE);
      for (int left = size; left > 0; ) {
        left -= overflow.write(zeros.clear().limit(Math.min(left, PIECE_SIZE)));
      }
      return overflow.map(FileChannel.MapMode.READ_WRITE, start, size);
    } catch (IOException e) {
      throw new FailedRunException(
          "cannot keep Parquet pages in the temporary directory: "
              + e.getMessage()
              + "\n  Try: make room there, name another with -Djava.io.tmpdir, or raise -Xmx.",
          e);
    }
  }

  @Override
  public void close() {
    try (FileChannel file = overflow) {
      if (file != null) {
        file.truncate(0);
      }
    } catch (IOException e) {
      // Windows cannot truncate a mapped file. Its space is freed when the buffers are collected.
    }
  }
}

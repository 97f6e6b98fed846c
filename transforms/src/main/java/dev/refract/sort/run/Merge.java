package dev.refract.sort.run;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Merges blocks that come in order of first key, opening each only when that key is due. When more
 * are open than fit in memory, the shorter ones are merged ahead into a file.
 */
public final class Merge implements Closeable {
  private static final int MOST_OPEN = 512;

  private final int blockSize;
  private final Spill spill;
  private final Supplier<@Nullable Block> blocks;
  private final CursorHeap open;
  private final int room;

  /** Takes blocks until the supplier gives null, holding about {@code room} bytes of them. */
  public Merge(int room, int blockSize, Spill spill, Supplier<@Nullable Block> blocks) {
    this.blockSize = blockSize;
    this.spill = spill;
    this.blocks = blocks;
    this.room = room;
    // Without this cap, one huge record would force a merge to disk for each block after it.
    open = new CursorHeap(room / 4);
  }

  /** Gives a sink all the entries in key order. */
  public void drain(EntrySink sink) throws IOException {
    for (Block block = blocks.get(); block != null; block = blocks.get()) {
      open.drainBefore(Cursor.on(block.firstKey()), sink);
      while (open.size() > 1 && (open.memory() > room || open.size() >= MOST_OPEN)) {
        mergeAhead();
      }
      open.add(block.open(blockSize));
    }
    open.drainBefore(null, sink);
  }

  /** Merges the shorter half into a file. Each entry is thus rewritten only a few times. */
  private void mergeAhead() {
    try (CursorHeap shorter = open.removeShortest(Math.max(2, open.size() / 2))) {
      FileChannel file = spill.newFile();
      EntryWriter out = new EntryWriter(file, blockSize);
      try {
        shorter.drainBefore(null, out);
        out.flush();
      } catch (IOException | RuntimeException e) {
        file.close();
        throw e;
      }
      open.add(new Cursor(file, 0, out.length(), Math.max(blockSize, out.largest())));
    } catch (IOException e) {
      throw spill.failure(e);
    }
  }

  @Override
  public void close() throws IOException {
    open.close();
  }
}

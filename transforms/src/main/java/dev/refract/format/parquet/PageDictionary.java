package dev.refract.format.parquet;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;

/**
 * A dictionary that stays in its page. The library's dictionaries copy each entry to the heap,
 * which for hundreds of columns takes more memory than the pages do.
 */
final class PageDictionary {
  private final ByteBuffer page;
  private final int size;
  private final int width;
  private final int[] starts;
  private int unusedSum;

  PageDictionary(Column column, ByteBuffer page, int size) throws IOException {
    this.page = page.order(ByteOrder.LITTLE_ENDIAN);
    this.size = size;
    width = column.width();
    Damage.check(
        size >= 0 && size <= page.limit() / (width > 0 ? width : Integer.BYTES),
        "a dictionary is too short for its entries");
    starts = new int[width > 0 ? 0 : size];
    for (int id = 0, at = 0; id < starts.length; id++) {
      int length = page.getInt(at);
      starts[id] = at;
      at += Integer.BYTES;
      Damage.check(length >= 0 && length <= page.limit() - at, "a dictionary ends early");
      at += length;
    }
  }

  ByteBuffer page() {
    return page;
  }

  /** Replaces ids with the offsets of their plainly encoded entries, and prefetches those. */
  void locate(int[] ids, int count) {
    // Java has no prefetch. Independent reads wait for memory together, not in turn.
    int sum = 0;
    for (int i = 0; i < count; i++) {
      ids[i] = width > 0 ? Objects.checkIndex(ids[i], size) * width : starts[ids[i]];
    }
    for (int i = 0; i < count; i++) {
      sum += page.get(ids[i]);
    }
    unusedSum += sum;
  }
}

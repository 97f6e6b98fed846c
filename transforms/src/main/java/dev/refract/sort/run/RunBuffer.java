package dev.refract.sort.run;

import dev.refract.schemas.ByteBuilder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Holds entries in pages, so that it grows without copying, and gives them back in key order. */
public final class RunBuffer {
  private static final int PAGE_BITS = 18;
  private static final int PAGE = 1 << PAGE_BITS;

  /** No entry starts this near a page's end, so a page seldom has to grow. */
  private static final int SLACK = 8 << 10;

  /** An entry's address, twice since that array doubles, and the sorter's memory for it. */
  private static final int BYTES_PER_ENTRY = 2 * Integer.BYTES + KeySorter.BYTES_PER_ENTRY;

  private static final int FETCHED_TOGETHER = 32;
  private static final int CACHE_LINE = 64;

  private final List<ByteBuilder> pages = new ArrayList<>(List.of(new ByteBuilder(PAGE)));
  private ByteBuilder page = pages.get(0);
  private int pageIndex;
  private int used;
  private int[] addresses = new int[1 << 10];
  private int count;
  private long bytes;
  private final KeySorter sorter = new KeySorter();

  /** Never read. It keeps the JIT from removing the prefetching reads. */
  private int unusedSum;

  /** Returns where to append the key and then the record. An entry that is not ended is dropped. */
  public ByteBuilder startEntry() {
    if (used > PAGE - SLACK) {
      switchToPage(pageIndex + 1);
    }
    page.setLength(used + Entry.HEADER);
    return page;
  }

  private void switchToPage(int index) {
    if (index == pages.size()) {
      pages.add(new ByteBuilder(PAGE));
    }
    pageIndex = index;
    page = pages.get(index);
    used = 0;
  }

  /** Returns where the entry starts in its page. */
  public int endEntry(int keyLength, int groupLength) {
    int at = used;
    used = page.length();
    Entry.setHeader(page.array(), at, used - at, keyLength, groupLength);
    if (count == addresses.length) {
      addresses = Arrays.copyOf(addresses, 2 * count);
    }
    addresses[count++] = pageIndex << PAGE_BITS | at;
    bytes += used - at;
    return at;
  }

  public int size() {
    return count;
  }

  /** Forgets all but the first entries. */
  public void truncate(int size) {
    while (count > size) {
      int address = addresses[--count];
      switchToPage(pageOf(address));
      used = offsetOf(address);
      bytes -= Entry.size(page.array(), used);
    }
  }

  public boolean isEmpty() {
    return count == 0;
  }

  public long bytes() {
    return bytes;
  }

  public long memory() {
    return bytes + (long) count * BYTES_PER_ENTRY;
  }

  /** Gives a sink the entries in key order, and empties the buffer. */
  public void drain(EntrySink sink) throws IOException {
    byte[][] arrays = pages.stream().map(ByteBuilder::array).toArray(byte[][]::new);
    sorter.sort(arrays, addresses, count);
    for (int from = 0; from < count; from += FETCHED_TOGETHER) {
      prefetchAndEmit(arrays, from, Math.min(count, from + FETCHED_TOGETHER), sink);
    }
    Arrays.fill(arrays, null);
    pages.removeIf(grown -> grown.array().length > PAGE);
    count = 0;
    bytes = 0;
    switchToPage(0);
  }

  private void prefetchAndEmit(byte[][] arrays, int from, int to, EntrySink sink)
      throws IOException {
    // Java has no prefetch, so read each entry's first cache lines. The CPU overlaps these misses.
    int sum = 0;
    for (int i = from; i < to; i++) {
      byte[] array = arrays[pageOf(addresses[i])];
      int at = offsetOf(addresses[i]);
      sum += array[at] + array[at + CACHE_LINE] + array[at + 2 * CACHE_LINE];
    }
    unusedSum += sum;
    for (int i = from; i < to; i++) {
      sink.accept(arrays[pageOf(addresses[i])], offsetOf(addresses[i]));
    }
  }

  static int pageOf(int address) {
    return address >>> PAGE_BITS;
  }

  static int offsetOf(int address) {
    return address & (PAGE - 1);
  }
}

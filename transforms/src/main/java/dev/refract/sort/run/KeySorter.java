package dev.refract.sort.run;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * Sorts the addresses of entries by key. Comparing entries would miss the cache at every step, so
 * this is a radix sort of words that hold eight bytes of each key, and only entries whose words are
 * equal are looked at again. Reusable.
 */
final class KeySorter {
  /** The memory that it takes for each entry. */
  static final int BYTES_PER_ENTRY = 2 * Long.BYTES + Integer.BYTES;

  private static final int MOST_FOR_INSERTION = 24;

  /** Entries whose keys are equal before a depth, and whose words hold the bytes from there on. */
  private record Stretch(int from, int to, int depth) {}

  private final Deque<Stretch> unsorted = new ArrayDeque<>();
  private final int[] ends = new int[1 << Byte.SIZE];
  private byte[][] pages = {};
  private int[] addresses = {};
  private int[] spareAddresses = {};
  private long[] words = {};
  private long[] spareWords = {};

  void sort(byte[][] pages, int[] addresses, int count) {
    this.pages = pages;
    this.addresses = addresses;
    if (words.length < count) {
      int roomy = count + count / 16;
      words = new long[roomy];
      spareWords = new long[roomy];
      spareAddresses = new int[roomy];
    }
    loadWords(0, count, 0);
    while (!unsorted.isEmpty()) {
      Stretch stretch = unsorted.pop();
      if (stretch.to() - stretch.from() <= MOST_FOR_INSERTION) {
        insertionSort(stretch.from(), stretch.to(), stretch.depth());
      } else {
        distribute(stretch.from(), stretch.to(), stretch.depth());
      }
    }
  }

  /**
   * Queues a stretch whose keys share their first {@code equal} bytes. Its words start at the first
   * byte in which any two keys differ.
   */
  private void loadWords(int from, int to, int equal) {
    if (to - from < 2) {
      return;
    }
    int depth = Integer.MAX_VALUE;
    for (int i = from + 1; i < to && depth > equal; i++) {
      depth = mismatch(addresses[from], addresses[i], equal, depth);
    }
    for (int i = from; i < to; i++) {
      int key = key(addresses[i]);
      words[i] = Entry.word(page(addresses[i]), key + depth, key + keyLength(addresses[i]));
    }
    unsorted.push(new Stretch(from, to, depth));
  }

  /** Where two keys first differ, from a depth on; the limit if that comes sooner. */
  private int mismatch(int a, int b, int depth, int limit) {
    int end = Math.min(limit, Math.min(keyLength(a), keyLength(b)));
    int at =
        Arrays.mismatch(
            page(a), key(a) + depth, key(a) + end, page(b), key(b) + depth, key(b) + end);
    return at < 0 ? end : depth + at;
  }

  private void insertionSort(int from, int to, int depth) {
    for (int i = from + 1; i < to; i++) {
      long word = words[i];
      int address = addresses[i];
      int place = i;
      for (; place > from && Long.compareUnsigned(word, words[place - 1]) < 0; place--) {
        words[place] = words[place - 1];
        addresses[place] = addresses[place - 1];
      }
      words[place] = word;
      addresses[place] = address;
    }
    for (int start = from, end = from + 1; start < to; start = end++) {
      while (end < to && words[end] == words[start]) {
        end++;
      }
      loadWords(start, end, depth + Long.BYTES);
    }
  }

  /** Divides a stretch by the eight bits that start with the highest in which its words differ. */
  private void distribute(int from, int to, int depth) {
    long differing = 0;
    for (int i = from; i < to; i++) {
      differing |= words[i] ^ words[from];
    }
    if (differing == 0) {
      loadWords(from, to, depth + Long.BYTES);
      return;
    }
    int shift = Math.max(0, Long.SIZE - Byte.SIZE - Long.numberOfLeadingZeros(differing));
    scatter(from, to, shift);
    // Small neighbouring buckets are joined into one stretch.
    int start = from;
    int end = from;
    for (int next : ends) {
      if (next - start > MOST_FOR_INSERTION && end > start) {
        unsorted.push(new Stretch(start, end, depth));
        start = end;
      }
      end = next;
    }
    unsorted.push(new Stretch(start, end, depth));
  }

  private void scatter(int from, int to, int shift) {
    Arrays.fill(ends, 0);
    for (int i = from; i < to; i++) {
      ends[(int) (words[i] >>> shift) & 0xFF]++;
    }
    for (int digit = 0, start = from; digit < ends.length; digit++) {
      int count = ends[digit];
      ends[digit] = start;
      start += count;
    }
    for (int i = from; i < to; i++) {
      int place = ends[(int) (words[i] >>> shift) & 0xFF]++;
      spareWords[place] = words[i];
      spareAddresses[place] = addresses[i];
    }
    System.arraycopy(spareWords, from, words, from, to - from);
    System.arraycopy(spareAddresses, from, addresses, from, to - from);
  }

  private byte[] page(int address) {
    return pages[RunBuffer.pageOf(address)];
  }

  private static int key(int address) {
    return RunBuffer.offsetOf(address) + Entry.HEADER;
  }

  private int keyLength(int address) {
    return Entry.keyLength(page(address), RunBuffer.offsetOf(address));
  }
}

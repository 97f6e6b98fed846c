package dev.refract.sort.run;

import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Where ranges of keys start, and so where blocks are cut. */
public final class Boundaries implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int READ_SIZE = 32 << 10;

  private final byte[][] starts;

  /** Takes the ascending {@linkplain Entry#landmark landmarks} of all ranges but the first. */
  public Boundaries(List<byte[]> starts) {
    this.starts = starts.toArray(byte[][]::new);
  }

  public int ranges() {
    return starts.length + 1;
  }

  /** A block's slices, by the range that each lies in. */
  public Map<Integer, Block> cut(Block block) throws IOException {
    int first = rangeOf(block.firstKey());
    if (first == starts.length || block.surelyEndsBefore(starts[first])) {
      return Map.of(first, block);
    }
    Map<Integer, Block> slices = new TreeMap<>();
    try (Cursor cursor = block.open(READ_SIZE)) {
      cursor.next();
      for (long from = 0, to; from < block.length(); from = to) {
        byte[] firstKey = Entry.landmark(cursor.bytes(), cursor.at());
        int range = rangeOf(firstKey);
        to = range == starts.length ? block.length() : seek(block, cursor, starts[range]);
        slices.put(range, block.slice(firstKey, from, to));
      }
    }
    return slices;
  }

  private int rangeOf(byte[] landmark) {
    int found = Arrays.binarySearch(starts, landmark, Arrays::compareUnsigned);
    return found >= 0 ? found + 1 : -found - 1;
  }

  /** Moves to the first entry that is not before a boundary, and returns its offset. */
  private static long seek(Block block, Cursor cursor, byte[] boundary) throws IOException {
    Cursor end = Cursor.on(boundary);
    cursor.skipTo(block.offsetBefore(boundary));
    boolean more = true;
    while (more && cursor.isBefore(end)) {
      more = cursor.next();
    }
    return cursor.offset();
  }
}

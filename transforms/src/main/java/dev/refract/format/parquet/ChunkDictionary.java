package dev.refract.format.parquet;

import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.text.Words;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesUtils;

/**
 * The distinct values of a column chunk, kept as the bytes of its dictionary page. The library's
 * dictionaries make an object of every value, which took a third of a writer's time.
 */
final class ChunkDictionary {
  /** Values that collide this often, by chance or by design, get no dictionary. */
  private static final int MOST_PROBES = 100;

  private static final long MIXER = 0x9E3779B97F4A7C15L;
  private static final int NONE = -1;
  private static final int TRIAL = 1024;

  private final Column column;
  private final int mostBytes;
  private final ByteBuilder entries = new ByteBuilder();
  private int[] starts = new int[16];
  private int size;

  /** In open addressing, each entry's hash in the high half and its id plus one in the low. */
  private long[] slots = new long[32];

  ChunkDictionary(Column column, int mostBytes) {
    this.column = column;
    this.mostBytes = mostBytes;
  }

  int size() {
    return size;
  }

  /** The entries in the plain encoding. */
  ByteBuilder entries() {
    return entries;
  }

  /**
   * Finds the ids of plainly encoded values. Returns false if ids would save no space or the values
   * do not fit. The dictionary then keeps only its earlier entries, and must not be given more.
   */
  boolean encode(ByteBuilder values, int[] ids) {
    int earlier = size;
    byte[] bytes = values.array();
    int count = 0;
    int id = 0;
    for (int at = 0, end; at < values.length() && id != NONE; at = end) {
      end = column.valueEnd(bytes, at);
      id = idOf(bytes, at, end);
      ids[count++] = id;
      // If the first values hardly repeat, the rest of the page is unlikely to.
      if (count == TRIAL && earlier == 0 && size > TRIAL - TRIAL / 128) {
        id = NONE;
      }
    }
    boolean savesSpace =
        earlier > 0
            || entries.length() + (long) count * BytesUtils.getWidthFromMaxInt(size - 1) / Byte.SIZE
                < values.length();
    if (id != NONE && savesSpace) {
      return true;
    }
    size = earlier;
    entries.setLength(starts[size]);
    slots = new long[0];
    return false;
  }

  private int idOf(byte[] bytes, int from, int to) {
    int hash = hash(bytes, from, to);
    int mask = slots.length - 1;
    for (int probe = 0; probe < MOST_PROBES; probe++) {
      int place = (hash + probe) & mask;
      long slot = slots[place];
      if (slot == 0) {
        return add(bytes, from, to, hash, place);
      }
      int id = (int) slot - 1;
      if ((int) (slot >>> Integer.SIZE) == hash
          && Arrays.equals(bytes, from, to, entries.array(), starts[id], starts[id + 1])) {
        return id;
      }
    }
    return NONE;
  }

  private static int hash(byte[] bytes, int from, int to) {
    long hash = 0;
    int at = from;
    for (; to - at > Long.BYTES; at += Long.BYTES) {
      hash = Long.rotateLeft((hash ^ Words.at(bytes, at)) * MIXER, Integer.SIZE);
    }
    hash = (hash ^ (Words.at(bytes, at) & (-1L >>> (Long.SIZE - Byte.SIZE * (to - at))))) * MIXER;
    return (int) (((hash ^ (hash >>> Integer.SIZE)) * MIXER) >>> Integer.SIZE);
  }

  private int add(byte[] bytes, int from, int to, int hash, int place) {
    if (to - from > mostBytes - entries.length()) {
      return NONE;
    }
    size++;
    starts[size] = entries.append(bytes, from, to - from).length();
    slots[place] = (long) hash << Integer.SIZE | size;
    if (size + 1 == starts.length) {
      grow();
    }
    return size - 1;
  }

  private void grow() {
    starts = Arrays.copyOf(starts, 2 * starts.length);
    long[] old = slots;
    slots = new long[2 * old.length];
    int mask = slots.length - 1;
    for (long slot : old) {
      if (slot != 0) {
        int place = (int) (slot >>> Integer.SIZE) & mask;
        while (slots[place] != 0) {
          place = (place + 1) & mask;
        }
        slots[place] = slot;
      }
    }
  }
}

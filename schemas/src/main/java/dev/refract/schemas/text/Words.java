package dev.refract.schemas.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Searches bytes eight at a time. A mask has the top bit of each matching byte set; above the
 * lowest match it may have false ones, so only {@link #first} and comparison with zero make sense
 * of it.
 */
public final class Words {
  public static final long HIGH_BITS = 0x8080808080808080L;
  private static final long LOW_BITS = 0x0101010101010101L;
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private Words() {}

  /**
   * The eight bytes at an index, the first one lowest. Those past the array's end read as 0xFF,
   * which UTF-8 never holds. Callers must discount matches past the end of their range.
   */
  public static long at(byte[] bytes, int index) {
    return index <= bytes.length - Long.BYTES ? (long) LONGS.get(bytes, index) : tail(bytes, index);
  }

  /** Stores eight bytes at an index, the lowest first. */
  public static void put(byte[] bytes, int index, long word) {
    LONGS.set(bytes, index, word);
  }

  private static long tail(byte[] bytes, int index) {
    long word = -1;
    for (int i = bytes.length - 1; i >= index; i--) {
      word = word << 8 | (bytes[i] & 0xFF);
    }
    return word;
  }

  /** A word of eight equal bytes, to search for. */
  public static long repeat(int oneByte) {
    return (oneByte & 0xFF) * LOW_BITS;
  }

  public static long equalTo(long word, long repeated) {
    return below(word ^ repeated, LOW_BITS);
  }

  /** Masks the bytes that are less than a repeated ASCII byte. */
  public static long below(long word, long repeated) {
    return (word - repeated) & ~word & HIGH_BITS;
  }

  /**
   * Masks the bytes that equal any of four repeated ASCII bytes, in fewer steps than one by one.
   */
  public static long equalToAny(long word, long a, long b, long c, long d) {
    return (((word ^ a) - LOW_BITS)
            | ((word ^ b) - LOW_BITS)
            | ((word ^ c) - LOW_BITS)
            | ((word ^ d) - LOW_BITS))
        & ~word
        & HIGH_BITS;
  }

  /** The position in its word of a mask's first match. */
  public static int first(long mask) {
    return Long.numberOfTrailingZeros(mask) >>> 3;
  }

  /** Whether a range starts with some bytes. */
  public static boolean startsWith(byte[] bytes, int from, int to, byte[] prefix) {
    return Arrays.equals(bytes, from, Math.min(from + prefix.length, to), prefix, 0, prefix.length);
  }

  /** The index of the first of three bytes, each repeated, or {@code to} if there is none. */
  public static int indexOfAny(byte[] bytes, int from, int to, long a, long b, long c) {
    for (int i = from; i < to; i += Long.BYTES) {
      long word = at(bytes, i);
      long mask = equalTo(word, a) | equalTo(word, b) | equalTo(word, c);
      if (mask != 0) {
        return Math.min(i + first(mask), to);
      }
    }
    return to;
  }

  /** The index of a byte, or {@code to} if it is not there. */
  public static int indexOf(byte[] bytes, int from, int to, int oneByte) {
    long repeated = repeat(oneByte);
    for (int i = from; i < to; i += Long.BYTES) {
      long mask = equalTo(at(bytes, i), repeated);
      if (mask != 0) {
        return Math.min(i + first(mask), to);
      }
    }
    return to;
  }
}

package dev.refract.sort.run;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * The layout of a record while it is sorted: three lengths, its key, then its bytes in the output's
 * format. A key starts with its group and ends with the record's place in the input, so no two are
 * equal and none is a prefix of another.
 */
public final class Entry {
  public static final int HEADER = 3 * Integer.BYTES;

  /** Cutting a key to this length can only lower it, so it stays a valid lower bound. */
  private static final int LONGEST_LANDMARK = 1024;

  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  private Entry() {}

  static void setHeader(byte[] bytes, int at, int size, int keyLength, int groupLength) {
    INTS.set(bytes, at, size);
    INTS.set(bytes, at + Integer.BYTES, keyLength);
    INTS.set(bytes, at + 2 * Integer.BYTES, groupLength);
  }

  /** The length of the whole entry. */
  public static int size(byte[] bytes, int at) {
    return (int) INTS.get(bytes, at);
  }

  public static int keyLength(byte[] bytes, int at) {
    return (int) INTS.get(bytes, at + Integer.BYTES);
  }

  public static int groupLength(byte[] bytes, int at) {
    return (int) INTS.get(bytes, at + 2 * Integer.BYTES);
  }

  /**
   * A copy of the key's first bytes. It marks a place in the key order, such as a range's start.
   */
  public static byte[] landmark(byte[] bytes, int at, int length) {
    return Arrays.copyOfRange(bytes, at + HEADER, at + HEADER + Math.min(length, LONGEST_LANDMARK));
  }

  public static byte[] landmark(byte[] bytes, int at) {
    return landmark(bytes, at, keyLength(bytes, at));
  }

  /** Eight bytes of a key that lies between two indices, the first highest, with zeros past it. */
  static long word(byte[] bytes, int from, int to) {
    int length = to - from;
    if (length <= 0) {
      return 0;
    }
    if (from <= bytes.length - Long.BYTES) {
      return (long) WORDS.get(bytes, from)
          & (-1L << (Byte.SIZE * Math.max(Long.BYTES - length, 0)));
    }
    return (long) WORDS.get(Arrays.copyOf(Arrays.copyOfRange(bytes, from, to), Long.BYTES), 0);
  }
}

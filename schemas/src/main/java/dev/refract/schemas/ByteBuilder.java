package dev.refract.schemas;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A growing array of bytes. The array is exposed, so that reading it needs no copy. */
public final class ByteBuilder {
  private static final int LARGEST_ARRAY = Integer.MAX_VALUE - 8;

  private static final int TWO_WORDS = 2 * Long.BYTES;
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());

  private byte[] array;
  private int length;

  public ByteBuilder() {
    this(32);
  }

  public ByteBuilder(int capacity) {
    array = new byte[capacity];
  }

  public byte[] array() {
    return array;
  }

  public int length() {
    return length;
  }

  /** Cuts the content short, or takes in bytes written straight into {@link #reserve}d room. */
  public void setLength(int length) {
    this.length = length;
  }

  public ByteBuilder clear() {
    length = 0;
    return this;
  }

  /** Makes room for more bytes after {@link #length}, and returns the array. */
  public byte[] reserve(int more) {
    if (more > array.length - length) {
      grow(more);
    }
    return array;
  }

  private void grow(int more) {
    int roomy = (int) Math.min(LARGEST_ARRAY, array.length * 3L / 2);
    array = Arrays.copyOf(array, Math.max(Math.addExact(length, more), roomy));
  }

  public ByteBuilder append(int oneByte) {
    reserve(1)[length++] = (byte) oneByte;
    return this;
  }

  public ByteBuilder append(byte[] bytes) {
    return append(bytes, 0, bytes.length);
  }

  public ByteBuilder append(byte[] bytes, int offset, int count) {
    if (count >= 0
        && count <= TWO_WORDS
        && offset <= bytes.length - TWO_WORDS
        && length <= array.length - TWO_WORDS) {
      // Most values are this short, and copying too much is quicker than branching on how much.
      long second = (long) LONGS.get(bytes, offset + Long.BYTES);
      LONGS.set(array, length, (long) LONGS.get(bytes, offset));
      LONGS.set(array, length + Long.BYTES, second);
    } else {
      System.arraycopy(bytes, offset, reserve(count), length, count);
    }
    length += count;
    return this;
  }

  /** Appends a value's slice. */
  public ByteBuilder append(Value value) {
    return append(value.bytes(), value.offset(), value.length());
  }

  /** Appends text as UTF-8. */
  public ByteBuilder append(String text) {
    return append(text.getBytes(UTF_8));
  }

  /** A stream that appends to this, for a library that writes to one. */
  public OutputStream asStream() {
    return new Appending(this);
  }

  /** Appends a number as Avro does: in zigzag order, seven bits a byte. */
  public void appendVarint(long value) {
    byte[] into = reserve(10);
    int at = length;
    long rest = (value << 1) ^ (value >> 63);
    for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
      into[at++] = (byte) (rest | 0x80);
    }
    into[at] = (byte) rest;
    length = at + 1;
  }

  public byte[] toByteArray() {
    return Arrays.copyOf(array, length);
  }

  @Override
  public String toString() {
    return new String(array, 0, length, UTF_8);
  }

  private static final class Appending extends OutputStream {
    private final ByteBuilder target;

    Appending(ByteBuilder target) {
      this.target = target;
    }

    @Override
    public void write(int oneByte) {
      target.append(oneByte);
    }

    @Override
    public void write(byte[] bytes, int offset, int count) {
      target.append(bytes, offset, count);
    }
  }
}

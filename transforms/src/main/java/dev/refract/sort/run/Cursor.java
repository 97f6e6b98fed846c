package dev.refract.sort.run;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Steps through the entries of a block. */
public final class Cursor implements Closeable {
  private final @Nullable SeekableByteChannel file;
  private final long start;
  private final long length;
  private final byte[] buffer;
  private long bufferOffset;
  private int filled;
  private int at;
  private int end;
  private int keyEnd;

  // The first sixteen bytes of the key, which settle most comparisons.
  private long high;
  private long low;

  Cursor(byte[] entries) {
    file = null;
    start = 0;
    length = entries.length;
    buffer = entries;
    filled = entries.length;
  }

  /** Reads a stretch of a file, with a buffer that its largest entry fits in. */
  Cursor(SeekableByteChannel file, long start, long length, int bufferSize) {
    this.file = file;
    this.start = start;
    this.length = length;
    buffer = new byte[(int) Math.min(length, bufferSize)];
  }

  /** A cursor that stands on an entry with only a key. */
  static Cursor on(byte[] key) {
    byte[] entry = new byte[Entry.HEADER + key.length];
    Entry.setHeader(entry, 0, entry.length, key.length, 0);
    System.arraycopy(key, 0, entry, Entry.HEADER, key.length);
    Cursor cursor = new Cursor(entry);
    cursor.readEntry();
    return cursor;
  }

  /** Moves to the next entry, if there is one. */
  boolean next() throws IOException {
    at = end;
    if (filled - at < Entry.HEADER || filled - at < Entry.size(buffer, at)) {
      if (offset() == length) {
        return false;
      }
      refill();
    }
    readEntry();
    return true;
  }

  private void readEntry() {
    int key = at + Entry.HEADER;
    end = at + Entry.size(buffer, at);
    keyEnd = key + Entry.keyLength(buffer, at);
    high = Entry.word(buffer, key, keyEnd) ^ Long.MIN_VALUE;
    low = Entry.word(buffer, key + Long.BYTES, keyEnd) ^ Long.MIN_VALUE;
  }

  private void refill() throws IOException {
    int kept = filled - at;
    System.arraycopy(buffer, at, buffer, 0, kept);
    bufferOffset += at;
    at = 0;
    filled = (int) Math.min(buffer.length, length - bufferOffset);
    SeekableByteChannel source = requireNonNull(file).position(start + bufferOffset + kept);
    ByteBuffer room = ByteBuffer.wrap(buffer, kept, filled - kept);
    while (room.hasRemaining()) {
      if (source.read(room) < 0) {
        throw new EOFException();
      }
    }
  }

  /** Moves to the entry at an offset, if that is further on. */
  void skipTo(long offset) throws IOException {
    if (offset > offset()) {
      if (offset > bufferOffset + filled) {
        bufferOffset = offset;
        filled = 0;
      }
      end = (int) (offset - bufferOffset);
      next();
    }
  }

  boolean isBefore(Cursor other) {
    if (high != other.high) {
      return high < other.high;
    }
    if (low != other.low) {
      return low < other.low;
    }
    return Arrays.compareUnsigned(
            buffer, at + Entry.HEADER, keyEnd, other.buffer, other.at + Entry.HEADER, other.keyEnd)
        < 0;
  }

  /** The array that holds the entry, at {@link #at}. */
  byte[] bytes() {
    return buffer;
  }

  int at() {
    return at;
  }

  /** The offset of the entry in the block; past the last, the block's length. */
  long offset() {
    return bufferOffset + at;
  }

  long remaining() {
    return length - offset();
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }
}

package dev.refract.format;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * The part of a text input that is in memory: {@code bytes()} from {@code position()} to {@code
 * limit()}.
 */
public final class InputWindow implements Closeable {
  private static final int INITIAL_SIZE = 1 << 17;
  private static final byte[] BOM = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

  private final InputStream in;
  private final int capacity;
  private byte[] bytes;
  private long base;
  private int position;
  private int limit;

  /** Opens an input at an offset, and steps over a byte order mark at its start. */
  public InputWindow(Input input, long offset, int maxRecordSize) throws IOException {
    this(input, offset, maxRecordSize, 0);
  }

  /** The same, for an input that ends before the lines that {@code --skip-last-lines} drops. */
  public InputWindow(Input input, long offset, FormatOptions options) throws IOException {
    this(
        input, offset, options.maxRecordSize(), options.get(TextOptions.SKIP_LAST_LINES).orElse(0));
  }

  private InputWindow(Input input, long offset, int maxRecordSize, int lastLines)
      throws IOException {
    base = offset;
    capacity = maxRecordSize + INITIAL_SIZE;
    InputStream whole = input.open(offset);
    in = lastLines == 0 ? whole : new TrailerFilter(whole, lastLines, capacity);
    // Small for a small file, since there may be thousands. The factor allows for compression.
    bytes = new byte[(int) Math.min(INITIAL_SIZE, input.size() * 4 + 64)];
    try {
      fill();
    } catch (IOException e) {
      in.close();
      throw e;
    }
    if (offset == 0
        && limit >= BOM.length
        && Arrays.equals(bytes, 0, BOM.length, BOM, 0, BOM.length)) {
      position = BOM.length;
    } else if (offset == 0 && limit >= 4 && isUtf16(bytes)) {
      in.close();
      throw new BrokenInputException(
          0,
          1,
          "every other byte is zero, as in UTF-16 with no byte order mark",
          "name the file's charset, as in --charset UTF-16" + (bytes[0] == 0 ? "BE" : "LE"));
    }
  }

  /** UTF-16's zero bytes are valid UTF-8, so no later check would notice them. */
  private static boolean isUtf16(byte[] start) {
    boolean even = start[0] == 0;
    return (start[1] == 0) != even && (start[2] == 0) == even && (start[3] == 0) != even;
  }

  public byte[] bytes() {
    return bytes;
  }

  public int position() {
    return position;
  }

  public int limit() {
    return limit;
  }

  /** Gives up the bytes before an index. */
  public void advanceTo(int index) {
    position = index;
  }

  /** The offset in the input of an index. */
  public long offsetOf(int index) {
    return base + index;
  }

  /** Whether the window holds more than the largest record, and can take in nothing more. */
  public boolean isFull() {
    return limit - position == capacity;
  }

  /**
   * Reads on, keeping the bytes from the position, which moves to index 0; the array may change.
   * Returns false at the end of the input or when {@link #isFull}.
   */
  public boolean fill() throws IOException {
    int kept = limit - position;
    byte[] from = bytes;
    if (kept > bytes.length / 2 && bytes.length < capacity) {
      bytes = new byte[bytes.length > capacity / 3 ? capacity : bytes.length * 2];
    }
    System.arraycopy(from, position, bytes, 0, kept);
    base += position;
    position = 0;
    limit = kept;
    // In slices, because a channel copies through a native buffer as large as the read.
    while (limit < bytes.length) {
      int read = in.read(bytes, limit, Math.min(bytes.length - limit, INITIAL_SIZE));
      if (read < 0) {
        break;
      }
      limit += read;
    }
    return limit > kept;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}

package dev.refract.format;

import dev.refract.schemas.json.JsonText;
import java.io.IOException;
import java.io.InputStream;

/**
 * Text without its last lines. Blank lines at the very end go too, and are not counted. It looks
 * only backwards from what it has read, so it may be opened at any offset, or on compressed text.
 */
final class TrailerFilter extends InputStream {
  private static final int SLICE = 1 << 16;

  private final InputStream in;
  private final int lines;
  private final int maxHeld;
  private byte[] bytes = new byte[0];
  private int position;

  /** The bytes from here to the limit may yet turn out to be the last lines. */
  private int held;

  private int limit;

  TrailerFilter(InputStream in, int lines, int maxHeld) {
    this.in = in;
    this.lines = lines;
    this.maxHeld = maxHeld;
  }

  @Override
  public int read() throws IOException {
    return hasMore() ? bytes[position++] & 0xFF : -1;
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    if (!hasMore()) {
      return -1;
    }
    int count = Math.min(length, held - position);
    System.arraycopy(bytes, position, target, offset, count);
    position += count;
    return count;
  }

  private boolean hasMore() throws IOException {
    while (position == held) {
      int kept = limit - held;
      if (kept > maxHeld) {
        throw new IOException(
            "the lines that --skip-last-lines must look at are larger than --max-record-size");
      }
      // Twice what is kept, so that looking back over it again costs only a constant factor.
      int size = Math.max(bytes.length, kept + Math.min(kept, maxHeld - kept) + SLICE);
      byte[] old = bytes;
      bytes = size > old.length ? new byte[size] : old;
      System.arraycopy(old, held, bytes, 0, kept);
      limit = kept + in.readNBytes(bytes, kept, size - kept);
      position = 0;
      held = startOfLastLines();
      if (limit == kept) {
        return false;
      }
    }
    return true;
  }

  private int startOfLastLines() {
    int at = limit;
    while (at > 0 && JsonText.isSpace(bytes[at - 1])) {
      at--;
    }
    for (int found = 0; at > 0; at--) {
      boolean startsLine = bytes[at - 1] == '\n' || (bytes[at - 1] == '\r' && bytes[at] != '\n');
      if (startsLine && ++found == lines) {
        break;
      }
    }
    return at;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}

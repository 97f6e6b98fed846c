package dev.refract.format.sequencefile;

import dev.refract.format.BrokenInputException;
import dev.refract.format.Input;
import dev.refract.format.InputWindow;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.text.Words;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.util.Arrays;

/** Reads a file from an offset. It checks every length, and reports where any damage is. */
final class FileCursor implements Closeable {
  private final InputWindow window;
  private final long size;
  private String part = "file";
  private long partOffset;

  /** No more than {@code largest} bytes may be asked for at once. */
  FileCursor(Input input, long offset, int largest) throws IOException {
    window = new InputWindow(input, offset, largest);
    size = input.size();
  }

  long offset() {
    return window.offsetOf(window.position());
  }

  boolean atEnd() {
    return offset() >= size;
  }

  /** Says that a header, record or block starts here, for messages. */
  void begin(String part) {
    this.part = part;
    partOffset = offset();
  }

  /** The array that the last index from {@link #peek} or {@link #take} is in. */
  byte[] bytes() {
    return window.bytes();
  }

  /** Brings the next bytes into memory, and returns their index. */
  int peek(int count) throws IOException {
    while (window.limit() - window.position() < count) {
      checkLeft(count);
      if (!window.fill()) {
        throw new EOFException();
      }
    }
    return window.position();
  }

  /** Moves past the next bytes, and returns their index. */
  int take(int count) throws IOException {
    int at = peek(count);
    window.advanceTo(at + count);
    return at;
  }

  /** Refuses a length that the file has no room for. */
  void checkLeft(long count) {
    if (count < 0) {
      throw damaged("found a length of " + count + " in a " + part + ", expected 0 or more");
    }
    if (count > size - offset()) {
      throw broken(
          ("the file is cut off or damaged: the " + part + " here needs " + count)
              + (" more bytes, but " + (size - offset()) + " are left"),
          "wait until the file is fully written, or copy it again");
    }
  }

  byte readByte() throws IOException {
    int at = take(1);
    return bytes()[at];
  }

  byte[] readBytes(int count) throws IOException {
    int at = take(count);
    return Arrays.copyOfRange(bytes(), at, at + count);
  }

  int peekInt() throws IOException {
    int at = peek(Integer.BYTES);
    return BinaryNumbers.intAt(bytes(), at);
  }

  int readInt() throws IOException {
    int at = take(Integer.BYTES);
    return BinaryNumbers.intAt(bytes(), at);
  }

  long readVar() throws IOException {
    int first = peek(1);
    int at = take(BinaryNumbers.varSize(bytes()[first]));
    return BinaryNumbers.varAt(bytes(), at);
  }

  /** Whether a sync is next. */
  boolean isAt(byte[] sync) throws IOException {
    int at = peek(sync.length);
    return Arrays.equals(bytes(), at, at + sync.length, sync, 0, sync.length);
  }

  /** Moves to the first sync that starts before an offset, and returns whether there is one. */
  boolean seek(byte[] sync, long end) throws IOException {
    while (offset() < end && size - offset() >= sync.length) {
      if (isAt(sync)) {
        return true;
      }
      window.advanceTo(Words.indexOf(bytes(), window.position() + 1, window.limit(), sync[0]));
    }
    return false;
  }

  BrokenInputException damaged(String reason) {
    return broken(reason, "write or copy the file again, as it is damaged");
  }

  /** A failure at the offset of the last {@link #begin}. */
  BrokenInputException broken(String reason, String resolution) {
    return new BrokenInputException(partOffset, 0, reason, resolution);
  }

  BrokenInputException broken(BadDataException problem) {
    return new BrokenInputException(partOffset, 0, problem);
  }

  @Override
  public void close() throws IOException {
    window.close();
  }
}

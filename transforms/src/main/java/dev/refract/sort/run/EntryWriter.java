package dev.refract.sort.run;

import dev.refract.schemas.ByteBuilder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;

/** Writes entries end to end to a file. */
final class EntryWriter implements EntrySink {
  private final WritableByteChannel channel;
  private final int bufferSize;
  private final ByteBuilder buffer;
  private long length;
  private int largest;

  EntryWriter(WritableByteChannel channel, int bufferSize) {
    this.channel = channel;
    this.bufferSize = bufferSize;
    buffer = new ByteBuilder(2 * bufferSize);
  }

  @Override
  public void accept(byte[] bytes, int at) throws IOException {
    int size = Entry.size(bytes, at);
    length += size;
    largest = Math.max(largest, size);
    if (buffer.append(bytes, at, size).length() >= bufferSize) {
      flush();
    }
  }

  void flush() throws IOException {
    ByteBuffer pending = ByteBuffer.wrap(buffer.array(), 0, buffer.length());
    while (pending.hasRemaining()) {
      channel.write(pending);
    }
    buffer.clear();
  }

  long length() {
    return length;
  }

  /** The size of the largest entry. */
  int largest() {
    return largest;
  }
}

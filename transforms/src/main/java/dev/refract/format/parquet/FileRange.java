package dev.refract.format.parquet;

import dev.refract.format.PlannedReads;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;

/** A byte range of a file, read a buffer at a time through a channel that other ranges share. */
final class FileRange extends InputStream {
  // The JDK reads through a direct buffer as large as the request, and keeps it.
  private static final int LARGEST_READ = 1 << 20;

  private final SeekableByteChannel channel;
  private final ByteBuffer buffer;
  private final long end;
  private long position;

  /** Fills the buffer at once, so that ranges opened in the file's order are read in one pass. */
  FileRange(SeekableByteChannel channel, long start, long length, ByteBuffer buffer)
      throws IOException {
    this.channel = channel;
    this.buffer = buffer;
    position = start;
    end = start + length;
    fill();
  }

  /** Up to a number of bytes at an offset. */
  static byte[] read(SeekableByteChannel channel, long start, int length) throws IOException {
    return new FileRange(channel, start, length, ByteBuffer.allocate(length)).readAllBytes();
  }

  @Override
  public int read() throws IOException {
    return buffer.hasRemaining() || refill() ? buffer.get() & 0xFF : -1;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    if (!buffer.hasRemaining() && !refill()) {
      return -1;
    }
    int count = Math.min(length, buffer.remaining());
    buffer.get(bytes, offset, count);
    return count;
  }

  private boolean refill() throws IOException {
    PlannedReads.announce(channel, position, Math.min(buffer.capacity(), end - position));
    return fill();
  }

  private boolean fill() throws IOException {
    int wanted = (int) Math.min(buffer.capacity(), end - position);
    buffer.clear();
    if (wanted > 0) {
      channel.position(position);
      for (int count = 0; count >= 0 && buffer.position() < wanted; ) {
        count = channel.read(buffer.limit(Math.min(wanted, buffer.position() + LARGEST_READ)));
      }
    }
    position += buffer.flip().limit();
    return buffer.hasRemaining();
  }
}
